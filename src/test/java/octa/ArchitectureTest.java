package octa;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of docs/internals/architecture.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
    /** Not static, since it would fill the small heap for the tests that follow. */
    private final JavaClasses source = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    /** From the top. */
    private static final List<String> LAYERS = List.of(
            "cli mcp report shard compare data drift database table manifest format compression content backend storage schema hash run config error"
                    .split(" "));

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
                .resideOutsideOfPackages("octa.backend..", "octa.format.*..")
                .should()
                // What text can stand for is no one format's knowledge, and drift and the rows must agree on it.
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage("octa.backend..", "octa.format.*..")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("octa.format.infer")))
                .check(source);
    }

    @ParameterizedTest
    @CsvSource({
        "software.amazon.., octa.backend.s3",
        "com.azure.., octa.backend.azure",
        "com.google.cloud.., octa.backend.gcs",
        "org.apache.sshd.., octa.backend.sftp",
        "com.github.sardine.., octa.backend.webdav",
        "org.postgresql.., octa.database.postgres",
        "org.mariadb.., octa.database.mysql",
        "picocli.., octa.cli",
        "io.delta.., octa.table.delta",
        "org.apache.iceberg.., octa.table.iceberg",
        "org.apache.poi.., octa.format.excel",
        "io.quarkiverse.mcp.., octa.mcp"
    })
    void aLibrarysTypesStopAtItsOwnPackage(String library, String own) {
        noClasses()
                .that()
                .resideOutsideOfPackage(own + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(source);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(topLevelClasses().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void noPackageHoldsMoreThanTwentyClasses() {
        assertThat(topLevelClasses().collect(groupingBy(JavaClass::getPackageName, counting())))
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(20));
    }

    private Stream<JavaClass> topLevelClasses() {
        return source.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"));
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(source)
                .allSatisfy(type -> assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                        .as(type.getPackageName())
                        .isTrue());
    }
}
