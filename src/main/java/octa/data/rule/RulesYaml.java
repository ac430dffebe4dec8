package octa.data.rule;

import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads a rules file as YAML's nodes, which know their lines and keep a column named {@code no} as text. */
record RulesYaml(String name) {
    private static final String VERSION = "1";

    RulesFile read(byte[] bytes) {
        Node root = compose(bytes);
        Map<String, Node> top = mapping(root, List.of("version", "defaults", "tables"));
        Node version = top.get("version");
        if (version == null) {
            throw refusal(root, "a rules file starts with 'version: " + VERSION + "'");
        }
        if (!text(version).equals(VERSION)) {
            throw refusal(version, "this octa reads version " + VERSION + " of rules files, and not " + text(version));
        }
        Map<String, Statements> tables = new LinkedHashMap<>();
        mapping(top.get("tables"), List.of())
                .forEach((path, node) -> tables.put(path.replaceFirst("(?<=.)/$", ""), statements(node)));
        return new RulesFile(statements(top.get("defaults")), tables);
    }

    private Node compose(byte[] bytes) {
        try {
            var options = new LoaderOptions();
            options.setMergeOnCompose(true);
            var text = new StreamReader(new UnicodeReader(new ByteArrayInputStream(bytes)));
            Node root = new Composer(new ParserImpl(text, options), new Resolver(), options).getSingleNode();
            if (root == null) {
                throw new OctaException(name + ": the rules file is empty");
            }
            return root;
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark() == null ? 1 : e.getProblemMark().getLine() + 1;
            throw new OctaException(name + " line " + line + ": not valid YAML: " + e.getProblem(), e);
        } catch (YAMLException e) {
            throw new OctaException(name + ": not YAML in UTF-8, or nested or repeated too often", e);
        }
    }

    private Statements statements(@Nullable Node node) {
        Map<String, Node> entries =
                mapping(node, Stream.of(Rule.values()).map(Rule::id).toList());
        Statements all = Statements.NONE;
        for (Rule rule : Rule.values()) {
            Node value = entries.get(rule.id());
            if (value != null) {
                all = all.plus(rule, values(rule, value));
                try {
                    var _ = Rules.of(all);
                } catch (OctaException e) {
                    throw refusal(value, Objects.requireNonNull(e.getMessage()));
                }
            }
        }
        return all;
    }

    private List<String> values(Rule rule, Node node) {
        if (node instanceof SequenceNode list && rule.form() == Rule.Form.NAMES) {
            return list.getValue().stream().map(this::text).toList();
        }
        if (node instanceof MappingNode && rule.form() == Rule.Form.PAIRS) {
            return mapping(node, List.of()).entrySet().stream()
                    .map(pair -> pair.getKey() + "=" + text(pair.getValue()))
                    .toList();
        }
        return List.of(text(node));
    }

    /** With no {@code known} keys, any is allowed. A key with nothing after it has no entries. */
    private Map<String, Node> mapping(@Nullable Node node, List<String> known) {
        Map<String, Node> entries = new LinkedHashMap<>();
        if (node == null || node.getTag().equals(Tag.NULL)) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw refusal(node, "expected keys with their values, as in 'key: [id]'");
        }
        for (NodeTuple entry : mapping.getValue()) {
            String key = text(entry.getKeyNode());
            if (!known.isEmpty() && !known.contains(key)) {
                throw refusal(
                        entry.getKeyNode(), "unknown key '" + key + "'; expected one of " + String.join(", ", known));
            }
            if (entries.put(key, entry.getValueNode()) != null) {
                throw refusal(entry.getKeyNode(), "the key '" + key + "' is given twice");
            }
        }
        return entries;
    }

    private String text(Node node) {
        if (!(node instanceof ScalarNode scalar) || scalar.getValue().isEmpty()) {
            throw refusal(node, "expected one value");
        }
        return scalar.getValue();
    }

    private OctaException refusal(Node at, String reason) {
        return new OctaException(name + " line " + (at.getStartMark().getLine() + 1) + ": " + reason);
    }
}
