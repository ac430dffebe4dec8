package octa.format.json;

import static octa.format.Value.NULL;
import static octa.format.text.RowsRead.literal;
import static octa.format.text.RowsRead.string;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import octa.format.FormatException.Code;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import octa.format.text.RowsRead;
import org.junit.jupiter.api.Test;

class JsonRowsTest extends RowReaderContract {
    private static byte[] json(String text) {
        return utf8(text.replace('\'', '"'));
    }

    @Override
    protected RowReader reader() {
        return new JsonReader();
    }

    @Override
    protected List<RowSample> samples() {
        List<List<Value>> rows = List.of(List.of(literal("1"), string(" ")), List.of(literal("2"), NULL));
        return Stream.of(
                        "[{'id':1,'v':' '},{'id':2}]",
                        "{'id':{'0':1,'1':2},'v':{'0':' ','1':null}}",
                        "{'columns':['id','v'],'index':[0,1],'data':[[1,' '],[2,null]]}",
                        "{'schema':{'fields':[]},'data':[{'id':1,'v':' '},{'v':null,'id':2}]}",
                        "{'t01':{'id':1,'v':' '},'t02':{'id':2}}")
                .map(text -> new RowSample("json", json(text), rows))
                .toList();
    }

    @Test
    void valuesAreExact() throws IOException {
        String big = "123456789012345678901234567890.10";
        assertThat(rows("jsonl", json("{'a':" + big + ",'b':[true,''],'c':{'d':'7'}}")))
                .containsExactly(List.of(
                        literal(big),
                        new Value.ListOf(List.of(literal("true"), string(""))),
                        new Value.Struct(List.of("d"), List.of(string("7")))));
    }

    @Test
    void whatWouldBeLostIsRefused() {
        assertThat(assertRefused("jsonl", json("{'a':1,'a':2}\n"), Code.CORRUPT).reason())
                .contains("key twice");
        assertRefused("jsonl", json("{'a':'\\ud800'}\n"), Code.CORRUPT);
    }

    @Test
    void keysThatAreInNoColumnAreReportedWithTheirRows() throws IOException {
        assertThat(contents("{'0':{'n':1},'1':{'n':2}}")).isEmpty();
        assertThat(contents("{'t01':{'n':1},'t02':{'n':2}}"))
                .hasSize(1)
                .isEqualTo(contents("{'t01': {'n':1}, 't02': {'n':2}}"))
                .isNotEqualTo(contents("{'t01':{'n':2},'t02':{'n':1}}"))
                .isNotEqualTo(contents("{'t01':{'n':1},'t03':{'n':2}}"));
    }

    private List<String> contents(String text) throws IOException {
        return RowsRead.of(reader(), json(text), ReadOptions.defaults("json")).contents();
    }
}
