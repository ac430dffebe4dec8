package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;

/** An OpenDocument spreadsheet. One part holds all of its sheets. */
final class OdsBook implements Spreadsheet {
    private static final String CONTENT = "content.xml";
    private static final String MANIFEST = "META-INF/manifest.xml";
    private static final int MANIFEST_START = 1 << 16;
    /** Inside document-content, body and spreadsheet. */
    private static final int SHEET_DEPTH = 4;

    private final ZipParts zip;
    private final RowBuilder cells;
    private final MemoryBudget budget;
    private final List<Tab> tabs = new ArrayList<>();
    private boolean elapsedTimes;

    OdsBook(ZipParts zip, RowBuilder cells, MemoryBudget budget) throws IOException {
        this.zip = zip;
        this.cells = cells;
        this.budget = budget;
        checkManifest();
        Set<String> hiddenStyles = new HashSet<>();
        String style = "";
        try (Xml xml = Xml.open(zip, CONTENT, budget)) {
            while (xml.nextInside(0)) {
                if (xml.name().equals("style")) {
                    style = xml.attribute("name");
                } else if (xml.name().equals("table-properties")
                        && xml.attribute("display").equals("false")) {
                    budget.charge(100 + 2L * style.length());
                    hiddenStyles.add(style);
                } else if (xml.name().equals("time-style")) {
                    elapsedTimes |= xml.attribute("truncate-on-overflow").equals("false");
                } else if (isSheet(xml)) {
                    budget.charge(100 + 2L * xml.attribute("name").length());
                    tabs.add(new Tab(xml.attribute("name"), hiddenStyles.contains(xml.attribute("style-name"))));
                }
            }
        }
    }

    private void checkManifest() throws IOException {
        if (zip.has(MANIFEST)) {
            // Not parsed, since OpenOffice gave it a DTD.
            try (InputStream in = zip.open(MANIFEST)) {
                if (new String(in.readNBytes(MANIFEST_START), UTF_8).contains("encryption-data")) {
                    throw NotAWorkbook.encrypted();
                }
            }
        }
        if (!zip.has(CONTENT)) {
            throw Refusals.misnamed("an OpenDocument spreadsheet", "a zip archive of something else");
        }
    }

    private static boolean isSheet(Xml xml) {
        return xml.depth() == SHEET_DEPTH && xml.name().equals("table");
    }

    @Override
    public List<Tab> tabs() {
        return tabs;
    }

    @Override
    public Rows rows(int tab) throws IOException {
        Xml xml = Xml.open(zip, CONTENT, budget);
        try {
            for (int seen = 0; seen <= tab && xml.nextInside(0); ) {
                seen += isSheet(xml) ? 1 : 0;
            }
        } catch (IOException e) {
            xml.close();
            throw e;
        }
        return new OdsRows(xml, elapsedTimes, cells);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
