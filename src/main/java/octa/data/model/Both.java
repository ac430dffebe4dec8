package octa.data.model;

import java.util.List;
import java.util.function.Function;

/** One of something for each side. */
public record Both<T>(T older, T newer) {
    public static <T> Both<T> each(Function<Role, T> make) {
        return new Both<>(make.apply(Role.OLD), make.apply(Role.NEW));
    }

    public T get(Role side) {
        return side == Role.OLD ? older : newer;
    }

    public <R> Both<R> map(Function<T, R> change) {
        return new Both<>(change.apply(older), change.apply(newer));
    }

    public List<T> list() {
        return List.of(older, newer);
    }
}
