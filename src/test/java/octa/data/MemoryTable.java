package octa.data;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.data.cell.SeededHash;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.Role;
import octa.data.model.TableVerdict;
import octa.data.part.Part;
import octa.data.part.PartColumn;
import octa.data.part.TableSide;
import octa.data.part.Tasks;
import octa.data.rule.RuleBook;
import octa.data.rule.RulesFile;
import octa.data.rule.Statements;
import octa.format.RowBatcher;
import octa.format.TextSettings;
import octa.format.Value;
import octa.run.Run;
import octa.schema.DataType;
import octa.storage.io.ByteLog;

/** A table of one part that lies in memory. Its rows are numbered from 1. */
record MemoryTable(List<PartColumn> columns, List<List<Value>> rows) implements TableSide {
    static PartColumn stored(String name, DataType type) {
        return new PartColumn(name, type, PartColumn.Writing.STORED, null);
    }

    static TableVerdict compare(MemoryTable older, MemoryTable newer, Statements stated) {
        var request = new DataRequest(
                List.of("old", "new"),
                null,
                null,
                stated,
                null,
                null,
                false,
                List.of(),
                List.of(),
                null,
                TextSettings.DETECTED,
                100,
                true,
                0);
        RuleBook rules = RuleBook.of(RulesFile.NONE, stated);
        var shared =
                new TableComparison.Shared(request, rules, new Both<>("old", "new"), new SeededHash(), new ByteLog());
        var pair = new TablePair("", new Both<>(Optional.of(older), Optional.of(newer)));
        return TableComparison.open(shared, pair, new Tasks(null), new Run()).compare();
    }

    @Override
    public long count() {
        return 1;
    }

    @Override
    public long size() {
        return rows.size();
    }

    @Override
    public Opened open(Opening opening) {
        return new Opened(List.of(new Whole(opening.side(), columns, rows)), null, null, 0);
    }

    private record Whole(Role side, List<PartColumn> columns, List<List<Value>> rows) implements Part {
        @Override
        public String name() {
            return side.id();
        }

        @Override
        public long size() {
            return rows.size();
        }

        @Override
        public String rowUnit() {
            return "row";
        }

        @Override
        public Map<String, Value> partition() {
            return Map.of();
        }

        @Override
        public List<Piece> pieces(int most) {
            return List.of((batches, _) -> {
                var batcher = new RowBatcher(batches);
                for (int row = 0; row < rows.size(); row++) {
                    batcher.row(row + 1L, rows.get(row).toArray(Value[]::new));
                }
                batcher.flush();
            });
        }
    }
}
