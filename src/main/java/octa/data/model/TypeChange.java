package octa.data.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;

/** A column whose type differs between the sides. It is {@code narrower} if the new type cannot hold all that the old can. */
@RegisterForReflection
public record TypeChange(
        String column,
        @JsonProperty("old") String older,
        @JsonProperty("new") String newer,
        boolean narrower) {}
