package octa.format.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import octa.format.ReadOptions;
import octa.format.text.RandomColumn;
import octa.format.text.Texts;
import org.dhatim.fastexcel.Worksheet;

class ExcelPropertiesTest {
    @Property(seed = "5", tries = 100)
    void aRandomSheetGivesItsColumns(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        List<RandomColumn> columns = RandomColumn.table(random);
        int top = random.nextInt(3);
        int left = random.nextInt(30);
        var bytes = new ByteArrayOutputStream();
        try (var book = new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Data");
            for (int i = 0; i < columns.size(); i++) {
                sheet.value(top, left + i, columns.get(i).name());
                for (int row = 0; row < RandomColumn.ROWS; row++) {
                    write(
                            sheet,
                            top + 1 + row,
                            left + i,
                            columns.get(i).values().get(row));
                }
            }
            book.newWorksheet("Notes").value(0, 0, "unread");
        }
        var file = Texts.read(new ExcelReader(), bytes.toByteArray(), ReadOptions.defaults("xlsx"));
        assertThat(Texts.describe(file)).isEqualTo(RandomColumn.describe(columns));
    }

    private static void write(Worksheet sheet, int row, int column, Object value) {
        switch (value) {
            case null -> {}
            case Boolean flag -> sheet.value(row, column, flag);
            case Number number -> sheet.value(row, column, number);
            case LocalDate day -> {
                sheet.value(row, column, day);
                sheet.style(row, column).format("d mmm yyyy").set();
            }
            case LocalDateTime time -> {
                sheet.value(row, column, time);
                sheet.style(row, column).format("yyyy-mm-dd hh:mm").set();
            }
            default -> sheet.value(row, column, value.toString());
        }
    }
}
