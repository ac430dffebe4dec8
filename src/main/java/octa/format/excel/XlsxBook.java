package octa.format.excel;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import org.jspecify.annotations.Nullable;

/** An .xlsx file: a zip archive whose parts hold the sheets, their shared strings and their styles. */
final class XlsxBook implements Spreadsheet {
    private record Link(String type, String part) {}

    private final ZipParts zip;
    private final RowBuilder cells;
    private final MemoryBudget budget;
    private final List<Tab> tabs = new ArrayList<>();
    private final List<String> sheetParts = new ArrayList<>();
    private final CellFormats formats;
    private final SharedStrings strings;
    private boolean from1904;

    XlsxBook(ZipParts zip, List<String> nullValues, RowBuilder cells, MemoryBudget budget) throws IOException {
        this.zip = zip;
        this.cells = cells;
        this.budget = budget;
        String main = "xl/workbook.xml";
        if (!zip.has(main)) {
            main = zip.has("_rels/.rels") ? partOfType(links(zip, "", budget), "officeDocument") : null;
        }
        if (main == null || !main.endsWith(".xml")) {
            throw NotAWorkbook.withoutWorkbook(zip);
        }
        Map<String, Link> links = links(zip, main, budget);
        try (Xml xml = Xml.open(zip, main, budget)) {
            if (!xml.nextInside(0) || !xml.name().equals("workbook")) {
                throw NotAWorkbook.withoutWorkbook(zip);
            }
            readTabs(xml, links);
        }
        formats = CellFormats.read(zip, partOfType(links, "styles"), budget);
        strings = SharedStrings.read(zip, partOfType(links, "sharedStrings"), nullValues, cells.isExact(), budget);
    }

    private void readTabs(Xml xml, Map<String, Link> links) throws IOException {
        while (xml.nextInside(0)) {
            if (xml.name().equals("workbookPr") && xml.depth() == 2) {
                from1904 = List.of("1", "true").contains(xml.attribute("date1904"));
            } else if (xml.name().equals("sheet")) {
                Link link = links.get(xml.attribute("id"));
                if (link == null && tabs.isEmpty()) {
                    throw xml.corrupt("names a sheet that is missing");
                }
                if (link != null && link.type().equals("worksheet")) {
                    String name = xml.attribute("name");
                    budget.charge(100 + 2L * name.length());
                    tabs.add(new Tab(name, List.of("hidden", "veryHidden").contains(xml.attribute("state"))));
                    sheetParts.add(link.part());
                }
            }
        }
    }

    @Override
    public List<Tab> tabs() {
        return tabs;
    }

    @Override
    public Rows rows(int tab) throws IOException {
        return new XlsxRows(Xml.open(zip, sheetParts.get(tab), budget), strings, formats, from1904, cells);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static @Nullable String partOfType(Map<String, Link> links, String type) {
        for (Link link : links.values()) {
            if (link.type().equals(type)) {
                return link.part();
            }
        }
        return null;
    }

    /** The relationships of a part, by their ids. */
    private static Map<String, Link> links(ZipParts zip, String owner, MemoryBudget budget) throws IOException {
        String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
        String part = folder + "_rels/" + owner.substring(folder.length()) + ".rels";
        var links = new LinkedHashMap<String, Link>();
        if (!zip.has(part)) {
            return links;
        }
        try (Xml xml = Xml.open(zip, part, budget)) {
            while (xml.nextInside(0)) {
                String id = xml.attribute("Id");
                String type = xml.attribute("Type");
                String target = xml.attribute("Target");
                budget.charge(200 + 2L * (id.length() + type.length() + folder.length() + target.length()));
                links.put(id, new Link(type.substring(type.lastIndexOf('/') + 1), resolve(folder, target)));
            }
        }
        return links;
    }

    private static String resolve(String folder, String target) {
        var steps = new ArrayDeque<String>();
        for (String step : (target.startsWith("/") ? target : folder + target).split("/", -1)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }
}
