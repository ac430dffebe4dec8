package octa.nativebuild;

import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.builditem.ApplicationIndexBuildItem;
import io.quarkus.deployment.builditem.RemovedResourceBuildItem;
import io.quarkus.deployment.builditem.nativeimage.NativeImageAllowIncompleteClasspathBuildItem;
import io.quarkus.deployment.builditem.nativeimage.ReflectiveClassBuildItem;
import io.quarkus.deployment.builditem.nativeimage.RuntimeInitializedClassBuildItem;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import io.quarkus.maven.dependency.ResolvedDependency;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jboss.jandex.ClassInfo;

/** The settings of the native image that follow from octa's own classes, and so need no list that could fall behind. */
public final class NativeImageSteps {
    /** SSHD, Google's client and Hadoop refer to optional libraries that octa leaves out. No setting allows that. */
    @BuildStep
    @SuppressWarnings({"deprecation", "removal"})
    NativeImageAllowIncompleteClasspathBuildItem allowAbsentOptionalLibraries() {
        return new NativeImageAllowIncompleteClasspathBuildItem("octa");
    }

    /**
     * Quarkus would run static initialisers in the builder, and so fix its locale, threads and library state in the
     * binary. Only the configuration is left, which Quarkus itself needs while it builds.
     */
    @BuildStep
    void initialiseAtRunTime(ApplicationIndexBuildItem classes, BuildProducer<RuntimeInitializedClassBuildItem> later) {
        for (ClassInfo type : classes.getIndex().getKnownClasses()) {
            String name = type.name().toString();
            if (type.method("<clinit>") != null && !name.startsWith("octa.config.")) {
                later.produce(new RuntimeInitializedClassBuildItem(name));
            }
        }
    }

    /** Jackson, Qute and the schema generator read records, enums and sealed types by reflection. */
    @BuildStep
    ReflectiveClassBuildItem reflectOnValues(ApplicationIndexBuildItem classes) {
        return ReflectiveClassBuildItem.builder(classes.getIndex().getKnownClasses().stream()
                        .filter(type -> type.isRecord() || type.isEnum() || type.isSealed())
                        .map(type -> type.name().toString())
                        .toList())
                .methods()
                .fields()
                .build();
    }

    /**
     * On Java 22 and later zstd-jni calls its library through the foreign function API, and an image must be told of
     * every such call. Its classes for older versions use JNI, which needs only the few fields in jni-config.json.
     */
    @BuildStep
    RemovedResourceBuildItem callZstandardThroughJni(CurateOutcomeBuildItem build) throws IOException {
        ResolvedDependency zstd = build.getApplicationModel().getRuntimeDependencies().stream()
                .filter(library -> library.getArtifactId().equals("zstd-jni"))
                .findFirst()
                .orElseThrow();
        try (var jar = new ZipFile(zstd.getResolvedPaths().getSinglePath().toFile())) {
            return new RemovedResourceBuildItem(
                    zstd.getKey(),
                    jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.startsWith("META-INF/versions/") && name.endsWith(".class"))
                            .collect(Collectors.toSet()));
        }
    }
}
