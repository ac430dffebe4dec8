package octa.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.Octa;
import octa.drift.Landing;
import octa.testing.Processes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;

/** The pages, as the packaged application writes them, in a real browser. */
class HtmlIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>{#if}&amp;\"'<!--<script>";
    private static final String PART =
            "part-00000-8f14e45f-ceea-467f-a8d5-1c2b3d4e5f60-c000_000000_0123456789abcdef.csv";
    private static final String PATHS = "#rows .row code";

    private static Browser browser;

    @TempDir
    private Path folder;

    private Landing files;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(Processes.scratchFolder("browser"));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void twoFolders() {
        files = new Landing(folder)
                .file("old/docs/a.txt", "same")
                .file("new/docs/a.txt", "same")
                .file("old/docs/b.txt", "one")
                .file("new/docs/b.txt", "two")
                .file("old/img/raw/Logo.png", "moved")
                .file("new/logo.png", "moved")
                .file("old/zz.txt", "only here");
    }

    @AfterEach
    void thePageAskedForNothingAndRaisedNoError() throws IOException {
        assertThat(browser.requests())
                .containsExactly(folder.resolve("page.html").toUri().toString());
        assertThat(browser.messages()).isEmpty();
    }

    @Test
    void aComparisonOpensWithTheVerdictAndTheRowsThatNeedAttention() throws IOException {
        assertThat(open("--compare-folders", "old", "new", "--find-moves")).isOne();
        assertThat(browser.texts("#verdict, #completeness")).containsExactly("The folders differ", "Complete");
        assertThat(browser.texts(".legend li")).containsExactly("1 different", "3 missing", "1 same");
        assertThat(browser.texts(PATHS)).containsExactly("docs/b.txt", "img/raw/Logo.png", "logo.png", "zz.txt");
        assertThat(browser.text("#row-1")).contains("moved to logo.png");
        assertThat(browser.texts("#moves td")).containsExactly("img/raw/Logo.png", "logo.png", "5 B");
    }

    @Test
    void anIncompleteComparisonSaysSoAndWhy() throws IOException {
        Files.createSymbolicLink(folder.resolve("new/docs/volume"), Path.of("unmounted"));
        assertThat(open("--compare-folders", "old/docs", "new/docs", "--exclude", "b.txt"))
                .isEqualTo(2);
        assertThat(browser.texts("#verdict, #completeness")).containsExactly("The check is incomplete", "Incomplete");
        assertThat(browser.text("#errors")).contains("volume", "does not exist");
    }

    @Test
    void rowsAreFilteredByStatusSearchAndFolder() throws IOException {
        open("--compare-folders", "old", "new");
        browser.find("input[value=same]").click();
        browser.find("input[value=missing]").click();
        assertThat(browser.texts(PATHS)).containsExactly("docs/a.txt", "docs/b.txt");
        browser.find("#search").sendKeys("LOGO png");
        assertThat(browser.text("#nothing")).isEqualTo("The status filter hides 2 that match.");
        browser.find("input[value=missing]").click();
        assertThat(browser.texts(PATHS)).containsExactly("img/raw/Logo.png", "logo.png");
        browser.find("#tree [title='img/']").click();
        assertThat(browser.texts(PATHS)).containsExactly("img/raw/Logo.png");
        assertThat(browser.text("#count")).isEqualTo("1 of 5 rows in img/");
        assertThat(browser.texts("#tree [title='docs/'] .tag")).containsExactly("1", "1");
    }

    @Test
    void rowsAreFilteredByTheSideThatLacksThemAndFoundInEitherSpelling() throws IOException {
        files.file("old/cafe\u0301.txt", "x");
        open("--compare-folders", "old", "new");
        browser.find("#lacking option[value='0']").click();
        assertThat(browser.texts(PATHS)).containsExactly("logo.png");
        browser.find("#lacking option[value='1']").click();
        assertThat(browser.texts(PATHS)).hasSize(3);
        browser.find("#search").sendKeys("caf\u00e9");
        assertThat(browser.texts(PATHS)).containsExactly("cafe\u0301.txt");
    }

    @Test
    void onAPhoneALongPathKeepsItsNameAndItsDetailComesIntoView() throws IOException {
        files.file("old/" + "a-very-long-folder/".repeat(8) + "the-name.txt", "x");
        open("--compare-folders", "old", "new");
        browser.onPhone(() -> {
            browser.find("#row-0").click();
            assertThat(browser.text("#row-0 code > :last-child")).isEqualTo("/the-name.txt");
            assertThat(browser.isInView("#row-0 code > :last-child")).isTrue();
            assertThat(browser.isInView("#detail")).isTrue();
        });
    }

    @Test
    void printingShowsEveryRowThatTheFiltersLetThrough() throws IOException {
        for (int i = 0; i < 60; i++) {
            files.file("old/more/" + i, "x");
        }
        open("--compare-folders", "old", "new");
        assertThat(browser.countOnPaper("#printed .row")).isEqualTo(64);
    }

    @Test
    void theKeyboardReachesTheSearchTheFiltersTheTreeAndTheRows() throws IOException {
        open("--compare-folders", "old", "new");
        browser.press("/", "txt", Keys.ENTER, Keys.ARROW_DOWN);
        assertThat(browser.text("#detail-path")).isEqualTo("zz.txt");
        assertThat(browser.texts("#copies .number")).containsExactly("9", "absent");
        browser.press("/", Keys.BACK_SPACE, Keys.TAB, Keys.TAB, Keys.TAB, Keys.SPACE);
        assertThat(browser.texts(PATHS)).hasSize(5);
        browser.press(Keys.TAB, Keys.END, Keys.ARROW_RIGHT, Keys.ARROW_DOWN);
        assertThat(browser.text("#count")).isEqualTo("1 of 5 rows in img/raw/");
        browser.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT);
        assertThat(browser.texts("#tree .name")).containsExactly("All files", "docs", "img");
        browser.press(Keys.HOME, Keys.TAB, Keys.END);
        assertThat(browser.text("#detail-path")).isEqualTo("zz.txt");
    }

    @Test
    void aHundredThousandRowsKeepOnlyThoseInViewInThePage() throws IOException {
        // Snapshots stand in for the folders: 200,000 real files would take longer than the rest of the tests.
        for (int side = 0; side < 2; side++) {
            var text = new StringBuilder(
                    "{\"octa_snapshot\":1,\"location\":\"/data\",\"created\":\"2026-10-14T09:12:00Z\",\"include\":[],\"exclude\":[]}\n");
            for (int i = 100_000; i < 200_000; i++) {
                text.append("{\"path\":\"d" + i / 100 + "/f" + i + "\",\"size\":" + (1 + side)
                        + ",\"modified\":\"2026-10-14T09:10:00Z\",\"blake3\":\""
                        + Integer.toString(side).repeat(64) + "\"}\n");
            }
            files.file(side + ".octa", text + "{\"file_count\":100000}\n");
        }
        open("--compare-folders", "0.octa", "1.octa");
        assertThat(browser.text("#count")).isEqualTo("100,000 of 100,000 rows");
        browser.scroll("#rows", 0.5);
        assertThat(browser.texts(PATHS)).hasSizeLessThan(50).contains("d1500/f150000");
        assertThat(browser.texts("#tree .name")).hasSize(202).endsWith("800 more…");
        browser.press("/", Keys.ENTER, Keys.END);
        assertThat(browser.texts("#rows [aria-selected=true] code")).startsWith("d1999/f199999");
        browser.press("/", "f12345");
        assertThat(browser.text("#count")).isEqualTo("10 of 100,000 rows");
    }

    @Test
    void aFileNamedLikeMarkupStaysTextInAComparison() throws IOException {
        // The slash makes a folder named "<" and a file named "script>...".
        String path = MARKUP + "</script>" + MARKUP;
        files.file(MARKUP + "/" + path, "odd").file("new/" + MARKUP + "2", "odd");
        open("--compare-folders", MARKUP, "new", "--find-moves");
        assertThat(browser.texts(PATHS)).contains(path);
        assertThat(browser.texts("#moves td")).contains(path);
        assertThat(browser.texts("#tree .name")).contains(MARKUP + "<");
        assertThat(browser.texts(".places dt")).contains(MARKUP);
        assertThat(browser.texts("img")).isEmpty();
    }

    @Test
    void driftShowsTheVariantsSizesAndMarksEachDepartureInWords() throws IOException {
        assertThat(open(
                        "--schema-drift",
                        Octa.CHECKOUT.resolve("examples/landing").toString()))
                .isOne();
        assertThat(browser.texts("#verdict, #completeness")).containsExactly("Breaking drift", "Complete");
        assertThat(browser.texts(".legend li"))
                .containsExactly("A: 5 files, as expected", "B: 2 files, compatible", "C: 1 file, breaking");
        assertThat(browser.texts("#grid tbody tr:first-child code"))
                .containsExactly("amount", "Float64", "Utf8", "Float64");
        assertThat(browser.texts("#grid thead b")).containsExactly("A", "C", "B");
        assertThat(browser.texts("#grid .tag")).containsExactly("breaking type change", "added");
        assertThat(browser.text("#drift")).contains("orders-2026-10-06.csv", "line 4: \"pending\"");
        assertThat(browser.text("#files")).doesNotContain("orders-2026-10-01.csv");
        browser.find("#files details:last-child summary").sendKeys(Keys.ENTER);
        assertThat(browser.text("#files")).contains("orders-2026-10-01.csv");
    }

    @Test
    void aChangeLeadsToAllOfItsFilesAndItsFirstDate() throws IOException {
        for (int i = 0; i < 205; i++) {
            files.file("in/" + i + ".csv", i < 102 ? "a\n1\n" : i < 203 ? "a,b\n1,2\n" : "a\nx\n");
        }
        Files.setLastModifiedTime(folder.resolve("in/204.csv"), FileTime.from(Instant.parse("2020-03-01T08:00:00Z")));
        open("--schema-drift", "in");
        browser.find("#drift summary").click();
        assertThat(browser.text("#drift tbody tr")).contains("203.csv\n204.csv", "2020-03-01 08:00");
        browser.find("#drift a").click();
        assertThat(browser.isInView("#variant-B")).isTrue();
        assertThat(browser.text("#variant-B").lines()).hasSize(101);
    }

    @Test
    void onAPhoneALongColumnNameLeavesRoomForTheGrid() throws IOException {
        String header = "id," + "long_name_".repeat(9) + "\n";
        files.file("in/a.csv", header + "1,2\n").file("in/b.csv", header + "1,x\n");
        open("--schema-drift", "in");
        browser.onPhone(() -> {
            Rectangle name = browser.find("#grid tbody th code").getRect();
            Rectangle marked = browser.find("#grid td.breaking").getRect();
            assertThat(name.x + name.width)
                    .isLessThanOrEqualTo(browser.find("#grid td").getRect().x);
            assertThat(marked.x + marked.width).isLessThanOrEqualTo(390);
        });
    }

    @Test
    void namesAndValuesLikeMarkupStayTextInDrift() throws IOException {
        String key = "{\"" + MARKUP.replace("\"", "\\\"") + "\":";
        files.file("in/0.jsonl", key + "1}")
                .file("in/" + MARKUP + ".jsonl", key + "\"<img src=y>\"}")
                .file("in/" + MARKUP + ".csv", "");
        assertThat(open("--schema-drift", "in")).isEqualTo(2);
        assertThat(browser.text("#completeness")).isEqualTo("Incomplete");
        assertThat(browser.text("#drift")).contains(MARKUP + ".jsonl", "<img src=y>");
        assertThat(browser.texts("#grid tbody th, #skipped code")).containsExactly(MARKUP, MARKUP + ".csv");
        assertThat(browser.texts("img, script")).isEmpty();
    }

    @Test
    void firstSeenNamesTheOldestOffender() throws IOException {
        for (int i = 0; i < 5; i++) {
            files.file("in/" + i + ".csv", i < 3 ? "a\n1\n" : "a\nx\n");
        }
        Files.setLastModifiedTime(folder.resolve("in/4.csv"), FileTime.from(Instant.parse("2020-03-01T08:00:00Z")));
        open("--schema-drift", "in");
        assertThat(browser.text("#drift [data-label='First seen']")).isEqualTo("2020-03-01 08:00 UTC\n4.csv");
    }

    @Test
    void eachTableHasASectionWithItsOwnColumnsAndExamples() throws IOException {
        String ids = IntStream.range(0, 300).mapToObj(i -> i + ",%1$s\n").collect(Collectors.joining());
        files.file("a/many/t.csv", "id,price\n" + ids.formatted(1))
                .file("b/many/t.csv", "id,price\n" + ids.formatted(2))
                .file("a/one/t.csv", "id,name\n1,x\n")
                .file("b/one/t.csv", "id,name\n1,y\n");
        open("--compare-data", "a", "b", "--per", "folder", "--key", "id");
        assertThat(browser.texts("#t0-columns code")).containsExactly("price");
        assertThat(browser.text("#t0-rows")).contains("These are 100 of 300 rows");
        assertThat(browser.texts("#t1-columns code")).containsExactly("name");
        browser.find("#tables a[href='#t1']").click();
        assertThat(browser.texts("#t1 .change")).containsExactly("name: x → y");
        assertThat(browser.isInView("#t1 .change")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--compare-folders --find-moves",
                "--compare-data --per=file --key=id",
                "--schema-drift --per=folder"
            })
    void onAPhoneLongNamesDoNotWidenThePage(String command) throws IOException {
        String older = "o".repeat(150);
        String newer = "n".repeat(50);
        files.file(older + "/" + newer + "/" + PART, "id,v\n1,2\n")
                .file(older + "/" + newer + "/b" + PART, "id,v\n1,x\n")
                .file(newer + "/" + newer + "/" + PART, "id,v\n1,3\n")
                .file(newer + "/" + newer + "/c" + PART, "id,v\n1,x\n");
        open((command + " " + older + (command.contains("drift") ? "" : " " + newer)).split(" "));
        browser.onPhone(() -> assertThat(browser.scrollsSideways()).isFalse());
    }

    @Test
    void onAPhoneAChangeKeepsItsRoomBesideALongFileName() throws IOException {
        files.file("a/" + PART, "id,amount\n1,1234.50\n").file("b/" + PART, "id,amount\n1,1243.50\n");
        open("--compare-data", "a", "b", "--key", "id");
        browser.onPhone(() -> {
            Rectangle change = browser.find(".change").getRect();
            assertThat(change.width).isGreaterThan(300);
            assertThat(change.height).isLessThan(30);
        });
    }

    @Test
    void everyEditOfALongValueIsMarkedAndTheWholeValueOpens() throws IOException {
        String note = "word ".repeat(30) + "%s" + " more".repeat(30) + " %s end";
        files.file("a.csv", "id,note\n1," + note.formatted("cat", "Monday") + "\n")
                .file("b.csv", "id,note\n1," + note.formatted("fox", "Friday") + "\n");
        open("--compare-data", "a.csv", "b.csv", "--key", "id");
        assertThat(browser.texts(".change > code mark")).containsExactly("cat", "Mon", "fox", "Fri");
        assertThat(browser.text(".whole.new")).isEmpty();
        browser.find(".change summary").click();
        assertThat(browser.text(".whole.new")).isEqualTo(note.formatted("fox", "Friday"));
    }

    @Test
    void keysThatWouldReadAlikeShowWhereTheyDiffer() throws IOException {
        String url = "https://example.org/" + "section/".repeat(10);
        files.file("a.csv", "id,v\n" + url + "1,1\nNew York,1\n")
                .file("b.csv", "id,v\n" + url + "2,1\nNew\u00a0York,1\n");
        open("--compare-data", "a.csv", "b.csv", "--key", "id");
        assertThat(browser.texts(".cell > code mark")).containsExactlyInAnyOrder("1", "2", " ", "\\u00a0");
    }

    @Test
    void withoutAKeyTheDifferingColumnsOfAWideRowComeFirstAndAreMarked() throws IOException {
        String header = IntStream.range(0, 60).mapToObj(i -> "c" + i).collect(Collectors.joining(",", "", "\n"));
        files.file("a.csv", header + "1,".repeat(58) + "5,1\n").file("b.csv", header + "1,".repeat(58) + "6,1\n");
        open("--compare-data", "a.csv", "b.csv");
        assertThat(browser.texts(".marked")).containsExactly("c58=5", "c58=6");
        assertThat(browser.texts(".examples li:first-child > .cells .cell"))
                .hasSize(9)
                .startsWith("c58=5");
        browser.find(".examples summary").click();
        assertThat(browser.text(".examples details")).contains("51 more columns", "c59=1");
    }

    @Test
    void thePageFollowsTheReadersLightOrDarkSetting() throws IOException {
        open("--compare-folders", "old", "new");
        browser.prefer("dark");
        assertThat(brightness("background-color")).isLessThan(60).isLessThan(brightness("color") - 150);
        browser.prefer("light");
        assertThat(brightness("background-color")).isGreaterThan(200).isGreaterThan(brightness("color") + 150);
    }

    /** The green of a colour of the body, from 0 to 255. */
    private static int brightness(String property) {
        return Integer.parseInt(browser.find("body").getCssValue(property).split(", ", -1)[1]);
    }

    /** Returns the exit code. */
    private int open(String... args) throws IOException {
        Octa.Result result = Octa.in(folder)
                .run(Stream.concat(Stream.of(args), Stream.of("-f", "html")).toArray(String[]::new));
        assertThat(result.stdout()).as(result.stderr()).startsWith("<!doctype html>");
        browser.open(Files.writeString(folder.resolve("page.html"), result.stdout()));
        return result.exit();
    }
}
