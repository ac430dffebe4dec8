package octa.format.parquet;

import java.util.HashMap;
import java.util.Map;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.support.WriterNotes;
import octa.schema.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** What a Parquet file says of its rows beside their types. */
final class ParquetNotes {
    private ParquetNotes() {}

    static WriterNotes of(Footer footer, Schema stored) throws FormatException {
        Map<String, FileSchema.Note> notes = new HashMap<>();
        for (SchemaNode column :
                SchemaNode.root(FileMetadata.schemaOnly(footer)).children()) {
            SchemaElement element = column.element();
            LogicalType logical = element.getLogicalType();
            if (!column.isRepeated()
                    && (logical == null ? element.getConverted_type() == ConvertedType.JSON : logical.isSetJSON())) {
                notes.put(column.name(), FileSchema.Note.JSON);
            } else if (hasInt96(column)) {
                notes.put(column.name(), FileSchema.Note.UNDECLARED_ZONE);
            }
        }
        Map<String, String> metadata = footer.metadata();
        long rows = WriterNotes.namesAnIndex(metadata) ? FileMetadata.checkedRowCount(FileMetadata.whole(footer)) : -1;
        return new WriterNotes(stored, metadata, ArrowHints.extensions(footer.arrowSchema()), notes, rows);
    }

    private static boolean hasInt96(SchemaNode node) {
        return node.isGroup()
                ? node.children().stream().anyMatch(ParquetNotes::hasInt96)
                : node.physical() == Type.INT96;
    }
}
