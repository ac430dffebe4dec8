import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites picocli's classes in a jar from the Java 5 format to that of Java 8, with the same code. The start-up cache
 * takes no class that lacks stack maps, and loading picocli without it would be half of a short run.
 */
final class AddStackMaps {
    private AddStackMaps() {}

    public static void main(String[] args) throws IOException {
        Path path = Path.of(args[0]);
        try (FileSystem jar = FileSystems.newFileSystem(path);
                var loader = new URLClassLoader(new URL[] {path.toUri().toURL()});
                Stream<Path> files = Files.list(jar.getPath("picocli"))) {
            ClassFile format = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(loader)));
            // Code that passes through a transform is written anew, and so gets its stack maps.
            ClassTransform upgrade = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
                    .andThen((builder, element) -> builder.with(
                            element instanceof ClassFileVersion
                                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                                    : element));
            for (Path file :
                    files.filter(name -> name.toString().endsWith(".class")).toList()) {
                ClassModel old = format.parse(file);
                Files.write(file, format.transformClass(old, upgrade));
            }
        }
    }
}
