package octa.shard;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Supplier;
import octa.compare.model.Continuation;
import octa.error.OctaException;
import octa.storage.io.LocalFailures;

/** The JSON of plans and parts. */
@Singleton
public final class ShardFiles {
    private final Supplier<ObjectMapper> json;

    public ShardFiles(Provider<ObjectMapper> mapper) {
        json = Suppliers.memoize(() -> mapper.get()
                .copy()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
                // A field may be absent only where it says so.
                .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
    }

    ObjectMapper json() {
        return json.get();
    }

    /** One line, without its end. */
    public byte[] write(Object value) {
        try {
            return json().writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a record of plain values can always be written", e);
        }
    }

    public Plan readPlan(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode tree = json().readTree(in);
            checkVersion(file, "plan", tree.path("octa_plan").asInt(), Plan.VERSION);
            Plan plan = json().treeToValue(tree, Plan.class);
            // Cuts out of order would leave some paths to no shard, or to two.
            if (plan.cuts().size() != plan.shards() - 1
                    || !Comparators.isInOrder(plan.cuts(), Comparator.comparing(Continuation::parse))) {
                throw new OctaException(file + ": the plan's cuts have been changed; plan again");
            }
            return plan;
        } catch (JsonProcessingException e) {
            throw new OctaException(file + ": not a plan, or one that is cut short; --plan writes one", e);
        } catch (IOException e) {
            throw new OctaException(file + ": " + LocalFailures.of(e).reason(), e);
        }
    }

    static void checkVersion(Path file, String kind, int found, int known) {
        if (found > known) {
            throw new OctaException(file + ": a " + kind + " of version " + found + ", and this octa reads version "
                    + known + "; upgrade octa");
        }
        if (found != known) {
            throw new OctaException(file + ": not a " + kind + " that octa wrote, or one that is cut short");
        }
    }
}
