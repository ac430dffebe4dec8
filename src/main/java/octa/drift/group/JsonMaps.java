package octa.drift.group;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import octa.drift.column.ColumnPath;
import octa.drift.model.ScannedFile;
import octa.format.FileSchema;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.Struct;
import octa.schema.Promotion;
import octa.schema.Schema;
import octa.schema.Typed;

/** A JSON object with few keys reads as a struct. Where the baseline or another file has a map there, it is a map too. */
public final class JsonMaps {
    private JsonMaps() {}

    public static List<ScannedFile> adopt(List<ScannedFile> files, List<Schema> baseline) {
        IdentityHashMap<Schema, Schema> schemas = new IdentityHashMap<>();
        Map<ColumnPath, MapOf> maps = new HashMap<>();
        BiFunction<ColumnPath, DataType, DataType> collect = (path, type) -> {
            if (type instanceof MapOf map) {
                maps.putIfAbsent(path, map);
            }
            return type;
        };
        baseline.forEach(schema -> walk(schema, collect));
        files.stream()
                .filter(JsonMaps::isJson)
                .forEach(file -> schemas.computeIfAbsent(file.schema(), own -> walk(own, collect)));
        if (maps.isEmpty()) {
            return files;
        }
        schemas.replaceAll((own, _) -> walk(own, (path, type) -> {
            MapOf map = maps.get(path);
            return map != null && type instanceof Struct struct && fits(struct, map) ? map : type;
        }));
        return files.stream()
                .map(file -> isJson(file) ? file.with(schemas.getOrDefault(file.schema(), file.schema())) : file)
                .toList();
    }

    private static boolean isJson(ScannedFile file) {
        return file.read() instanceof FileSchema.Inferred text && !text.ordered();
    }

    private static boolean fits(Struct struct, MapOf map) {
        return struct.fields().stream()
                .allMatch(field -> Promotion.common(
                                List.of(new Typed(map.value(), true), new Typed(field.type(), true)))
                        .equals(Optional.of(map.value())));
    }

    private static Schema walk(Schema schema, BiFunction<ColumnPath, DataType, DataType> change) {
        return new Schema(((Struct) walk(ColumnPath.ROOT, new Struct(schema.columns()), change)).fields());
    }

    private static DataType walk(ColumnPath path, DataType type, BiFunction<ColumnPath, DataType, DataType> change) {
        return switch (change.apply(path, type)) {
            case Struct struct ->
                new Struct(struct.fields().stream()
                        .map(field ->
                                field.withType(walk(path.then(new ColumnKey(field.name(), 0)), field.type(), change)))
                        .toList());
            case ListOf list -> new ListOf(list.layout(), walk(path.then(ColumnPath.ELEMENT), list.element(), change));
            case DataType other -> other;
        };
    }
}
