package octa.data.part;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import octa.data.model.Role;
import octa.format.BatchConsumer;
import octa.format.Value;
import octa.run.Run;

/** Some rows of one side, such as a file. Every pass over a part must give the same rows, or fail. */
public interface Part {
    /** Some of a part's rows, for one thread. */
    @FunctionalInterface
    interface Piece {
        /** Gives batches with the part's {@link Part#columns}. */
        void read(BatchConsumer batches, Run run) throws IOException;
    }

    Role side();

    /** In messages and examples. */
    String name();

    /** In bytes. An estimate will do. */
    long size();

    /** What a row's number counts: "line" or "row". */
    String rowUnit();

    List<PartColumn> columns();

    /** The values that its folders or its table's log give to whole columns, by column name. */
    Map<String, Value> partition();

    /** Up to this many pieces, which between them give each row once. */
    List<Piece> pieces(int most);
}
