package octa.format.excel;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.format.FormatException;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import org.jspecify.annotations.Nullable;

/** Which parts hold the first sheet, the shared strings and the styles, and the year from which dates count. */
record Workbook(
        String sheetName,
        String sheet,
        boolean hasMoreSheets,
        @Nullable String strings,
        @Nullable String styles,
        boolean from1904) {

    private record Link(String type, String part) {}

    static Workbook read(ZipParts zip, MemoryBudget allowance) throws IOException {
        String main = "xl/workbook.xml";
        if (!zip.has(main)) {
            main = zip.has("_rels/.rels") ? partOfType(links(zip, "", allowance), "officeDocument") : null;
        }
        if (main == null || !main.endsWith(".xml")) {
            throw NotAWorkbook.withoutWorkbook(zip);
        }
        Map<String, Link> links = links(zip, main, allowance);
        boolean from1904 = false;
        String name = "";
        String sheet = null;
        int sheets = 0;
        try (Xml xml = Xml.open(zip, main, allowance)) {
            if (!xml.nextInside(0) || !xml.name().equals("workbook")) {
                throw NotAWorkbook.withoutWorkbook(zip);
            }
            while (xml.nextInside(0)) {
                if (xml.name().equals("workbookPr") && xml.depth() == 2) {
                    from1904 = List.of("1", "true").contains(xml.attribute("date1904"));
                } else if (xml.name().equals("sheet")) {
                    Link link = links.get(xml.attribute("id"));
                    if (link == null && sheet == null) {
                        throw xml.corrupt("names a sheet that is missing");
                    }
                    // A chart sheet has no cells.
                    if (link != null && link.type().equals("worksheet") && sheets++ == 0) {
                        name = xml.attribute("name");
                        sheet = link.part();
                    }
                }
            }
        }
        if (sheet == null) {
            throw new FormatException(FormatException.Code.EMPTY, "empty: the workbook has no sheet of cells");
        }
        String strings = partOfType(links, "sharedStrings");
        String styles = partOfType(links, "styles");
        return new Workbook(name, sheet, sheets > 1, strings, styles, from1904);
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
    private static Map<String, Link> links(ZipParts zip, String owner, MemoryBudget allowance) throws IOException {
        String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
        String part = folder + "_rels/" + owner.substring(folder.length()) + ".rels";
        var links = new LinkedHashMap<String, Link>();
        if (!zip.has(part)) {
            return links;
        }
        try (Xml xml = Xml.open(zip, part, allowance)) {
            while (xml.nextInside(0)) {
                String id = xml.attribute("Id");
                String type = xml.attribute("Type");
                String target = xml.attribute("Target");
                allowance.charge(200 + 2L * (id.length() + type.length() + folder.length() + target.length()));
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
