package octa.backend.s3;

import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpMethod;

/**
 * A GET or HEAD of one object.
 *
 * @param version the ETag that the object must still have
 * @param part the number of the one uploaded part to describe
 */
record ObjectRequest(
        SdkHttpMethod method,
        String key,
        @Nullable String version,
        @Nullable String range,
        boolean asksChecksums,
        @Nullable Integer part) {

    static ObjectRequest read(String key, @Nullable String version, @Nullable String range) {
        return new ObjectRequest(SdkHttpMethod.GET, key, version, range, false, null);
    }

    static ObjectRequest describe(String key) {
        return new ObjectRequest(SdkHttpMethod.HEAD, key, null, null, false, null);
    }

    static ObjectRequest checksums(String key, @Nullable String version) {
        return new ObjectRequest(SdkHttpMethod.HEAD, key, version, null, true, null);
    }

    static ObjectRequest firstPart(String key, @Nullable String version) {
        return new ObjectRequest(SdkHttpMethod.HEAD, key, version, null, false, 1);
    }
}
