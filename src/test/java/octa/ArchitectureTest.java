package octa;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of docs/architecture.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
    /** Not static, since it would fill the small heap for the tests that follow. */
    private final JavaClasses source = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("octa");

    /** From the top. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "mcp",
            "report",
            "compare",
            "drift",
            "snapshot",
            "content",
            "format",
            "schema",
            "hash",
            "storage",
            "run",
            "config",
            "error");

    @Test
    void aPackageUsesOnlyThoseBelowIt() {
        List<String> above = new ArrayList<>(List.of("octa"));
        for (String layer : LAYERS) {
            noClasses()
                    .that()
                    .resideInAPackage("octa." + layer + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above.toArray(String[]::new))
                    .check(source);
            above.add("octa." + layer + "..");
        }
        noClasses()
                .should()
                .resideOutsideOfPackages(above.toArray(String[]::new))
                .check(source);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("octa.(**)").should().beFreeOfCycles().check(source);
    }

    @Test
    void noEngineKnowsABackEndOrAFormat() {
        noClasses()
                .that()
                .resideOutsideOfPackages("octa.storage.*..", "octa.format.*..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("octa.storage.*..", "octa.format.*..")
                .check(source);
    }

    @ParameterizedTest
    @CsvSource({
        "software.amazon.., octa.storage.s3",
        "com.azure.., octa.storage.azure",
        "com.google.cloud.., octa.storage.gcs",
        "org.apache.sshd.., octa.storage.sftp",
        "com.github.sardine.., octa.storage.webdav",
        "picocli.., octa.cli",
        "io.quarkiverse.mcp.., octa.mcp"
    })
    void aLibrarysTypesStopAtItsOwnPackage(String library, String own) {
        noClasses()
                .that()
                .resideOutsideOfPackage(own)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(source);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(source)
                .allSatisfy(type -> assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                        .as(type.getPackageName())
                        .isTrue());
    }
}
