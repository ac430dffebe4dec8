package octa.drift.group;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import octa.drift.column.KnownColumns;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;

/**
 * The variants that share their column names. Two of them may join unless both are sure of something, a type or the
 * order, and disagree. Bit sets find those that do not disagree, so that thousands are not compared in pairs.
 */
final class GroupIndex {
    /** One thing that a variant can be sure of. Bit {@code i} stands for {@code variants.get(i)}. */
    private static final class Question {
        final BitSet answered = new BitSet();
        final Map<Object, BitSet> byAnswer = new HashMap<>();
        final Map<Integer, Question> inside = new HashMap<>();

        Question part(int position) {
            return inside.computeIfAbsent(position, _ -> new Question());
        }
    }

    private final List<Group> variants = new ArrayList<>();
    private final BitSet stored = new BitSet();
    private final Question order = new Question();
    private final Question types = new Question();

    /** Joins the group to the largest variant that it does not contradict, or else makes it a variant. */
    void place(Group group) {
        var ruledOut = new BitSet();
        if (!group.shape().inferred()) {
            ruledOut.or(stored);
        }
        answers(group, (question, answer) -> {
            var others = (BitSet) question.answered.clone();
            others.andNot(question.byAnswer.getOrDefault(answer, new BitSet()));
            ruledOut.or(others);
        });
        int home = variants.size();
        for (int i = ruledOut.nextClearBit(0); i < variants.size(); i = ruledOut.nextClearBit(i + 1)) {
            if (home == variants.size() || Group.RANK.compare(variants.get(i), variants.get(home)) < 0) {
                home = i;
            }
        }
        if (home == variants.size()) {
            variants.add(group);
        } else {
            variants.get(home).takeIn(group);
        }
        remember(home, group);
    }

    List<Group> variants() {
        return variants;
    }

    private void remember(int variant, Group group) {
        if (!group.shape().inferred()) {
            stored.set(variant);
        }
        answers(group, (question, answer) -> {
            question.answered.set(variant);
            question.byAnswer.computeIfAbsent(answer, _ -> new BitSet()).set(variant);
        });
    }

    private void answers(Group group, BiConsumer<Question, Object> each) {
        KnownColumns shape = group.shape();
        if (shape.ordered()) {
            each.accept(order, names(shape.schema().columns()));
        }
        answers(types, group.sorted(), shape.inferred(), each);
    }

    private static void answers(Question question, DataType type, boolean inferred, BiConsumer<Question, Object> each) {
        switch (type) {
            case Struct(List<Column> fields) -> {
                each.accept(question, names(fields));
                for (int i = 0; i < fields.size(); i++) {
                    answers(question.part(i), fields.get(i).type(), inferred, each);
                }
            }
            case ListOf list -> {
                each.accept(question, list.layout());
                answers(question.part(0), list.element(), inferred, each);
            }
            default -> {
                if (type != Simple.NULL || !inferred) {
                    each.accept(question, type);
                }
            }
        }
    }

    static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
