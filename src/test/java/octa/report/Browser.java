package octa.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import octa.testing.Tools;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** A headless Chromium that is already installed. It downloads nothing and can look up no host. */
final class Browser implements AutoCloseable {
    private static final String REMEDY = "install chromium and chromedriver (Debian: chromium chromium-driver)";

    private final ChromeDriver driver;

    Browser(Path profile) {
        var logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        var options = new ChromeOptions()
                .setBinary(Tools.required("chromium", REMEDY).toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--window-size=1280,1000",
                        "--user-data-dir=" + profile);
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Tools.required("chromedriver", REMEDY).toFile())
                        .build(),
                options);
    }

    /** Forgets the requests and messages of earlier pages. */
    void open(Path page) throws IOException {
        driver.get("about:blank");
        requests();
        messages();
        driver.get(page.toUri().toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        Object found = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector);
        return ((List<?>) found).stream().map(String::valueOf).toList();
    }

    /** A key may scroll the list, which draws its rows anew in the next frame, so this waits for that. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    /** Scrolls an element to a share of its height, and waits for the frame that shows it. */
    void scroll(String selector, double share) {
        driver.executeAsyncScript("""
                const [selector, share, done] = arguments;
                const node = document.querySelector(selector);
                node.scrollTop = share * (node.scrollHeight - node.clientHeight);
                requestAnimationFrame(() => requestAnimationFrame(done));
                """, selector, share);
    }

    /** Runs the checks on a screen 390 pixels wide. */
    void onPhone(Runnable checks) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 700, "deviceScaleFactor", 1, "mobile", false));
        try {
            scroll("html", 0);
            checks.run();
        } finally {
            driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    /** True if all of the element is on the screen, and its end is neither cut off nor covered. */
    boolean isInView(String selector) {
        return Boolean.TRUE.equals(driver.executeScript("""
                const node = document.querySelector(arguments[0]);
                const box = node.getBoundingClientRect();
                return box.top >= 0 && box.bottom <= innerHeight
                    && node.contains(document.elementFromPoint(box.right - 2, box.bottom - 2));
                """, selector));
    }

    /** True if the page, or a table in it, is wider than its room. */
    boolean scrollsSideways() {
        return Boolean.TRUE.equals(
                driver.executeScript(
                        "return [...document.querySelectorAll('html, .cards')].some(node => node.scrollWidth > node.clientWidth)"));
    }

    /** Prints the page, and counts the elements that were in it meanwhile. */
    long countOnPaper(String selector) {
        driver.executeScript(
                "addEventListener('beforeprint', () => window.onPaper = document.querySelectorAll(arguments[0]).length)",
                selector);
        driver.executeCdpCommand("Page.printToPDF", Map.of());
        return (Long) driver.executeScript("return window.onPaper");
    }

    void prefer(String colourScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    /** The addresses that were asked for since the page was opened. */
    List<String> requests() throws IOException {
        var json = new ObjectMapper();
        List<String> urls = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            JsonNode event = json.readTree(entry.getMessage()).path("message");
            if (event.path("method").asText().equals("Network.requestWillBeSent")) {
                urls.add(event.at("/params/request/url").asText());
            }
        }
        return urls;
    }

    /** What the console shows: script errors, and whatever the page's security policy blocked. */
    List<String> messages() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
