package octa.backend.webdav;

import octa.backend.http.HttpFailures;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.HttpResponse;

/** The failures that WebDAV words differently from an object store. */
final class DavFailures {
    private DavFailures() {}

    static StorageException of(HttpResponse response) {
        int status = response.getStatusLine().getStatusCode();
        StorageException failure = ofStatus(status);
        return status == 429 || status == 503 ? failure.throttled(DavHttp.header(response, "Retry-After")) : failure;
    }

    static StorageException ofStatus(int status) {
        String http = " (HTTP " + status + ")";
        return switch (status) {
            case 401 -> new StorageException(Code.LOGIN_REFUSED, "login refused; check the user and password" + http);
            case 404, 410 -> new StorageException(Code.NOT_FOUND, "no such file or folder");
            case 200, 405, 501 -> new StorageException(Code.IO_ERROR, "the server does not offer WebDAV here" + http);
            default -> HttpFailures.ofStatus(status, null);
        };
    }

    static StorageException malformed() {
        return new StorageException(Code.IO_ERROR, "the server's answer is not a valid WebDAV listing");
    }
}
