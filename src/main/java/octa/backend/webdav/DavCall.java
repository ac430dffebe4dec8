package octa.backend.webdav;

import com.github.sardine.DavResource;
import com.github.sardine.impl.SardineException;
import com.github.sardine.impl.SardineImpl;
import com.github.sardine.model.Multistatus;
import com.github.sardine.model.ObjectFactory;
import com.github.sardine.model.Prop;
import com.github.sardine.model.Propfind;
import com.github.sardine.model.Response;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.run.MemoryPool;
import octa.storage.io.BulkStream;
import octa.storage.model.StorageException;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.apache.http.client.ResponseHandler;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.InputStreamEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClientBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Sardine, for one request. Left to itself it hides an answer's headers, reads a listing of any size, and silently drops
 * a member whose {@code href} is not a strict URI. Closing the call drops whatever is still unread.
 */
final class DavCall extends SardineImpl implements Closeable {
    /** Sardine's objects take about this many times the bytes of their XML. */
    private static final int MEMORY_PER_BYTE = 4;

    private static final int UNCLAIMED = 1 << 20;

    private final MemoryPool.Claim memory = new MemoryPool.Claim();
    private final List<Response> responses = new ArrayList<>();
    private final List<List<String>> hrefs = new ArrayList<>();
    private @Nullable HttpResponse answer;
    private @Nullable IOException readFailure;

    /** All calls of a connection share {@code http}. The login and the proxy are in {@code own}. */
    DavCall(CloseableHttpClient http, HttpClientContext own) {
        super(new HttpClientBuilder() {
            @Override
            public CloseableHttpClient build() {
                return http;
            }
        });
        context = own;
    }

    /** The status and headers, once a request has been made. */
    HttpResponse answer() {
        return Objects.requireNonNull(answer);
    }

    int status() {
        return answer().getStatusLine().getStatusCode();
    }

    /** Empty unless the status is one of success. */
    InputStream download(URI url, Map<String, String> headers) throws IOException {
        try {
            return get(url.toString(), headers);
        } catch (SardineException _) {
            return InputStream.nullInputStream();
        }
    }

    /** Empty unless the status is 207. A relative {@code href} starts at the folder {@code asked}. */
    List<DavMember> members(URI url, int depth, DavPath asked) throws IOException {
        List<DavResource> resources;
        try {
            resources = propfind(url.toString(), depth, wantedProperties());
        } catch (IOException | RuntimeException e) {
            if (answer == null) {
                throw e;
            }
            if (status() != HttpStatus.SC_MULTI_STATUS) {
                return List.of();
            }
            // The parser reports a lost connection as bad XML.
            throw readFailure != null ? readFailure : DavFailures.malformed();
        }
        List<DavMember> members = new ArrayList<>();
        for (int i = 0; i < responses.size(); i++) {
            for (String href : hrefs.get(i)) {
                members.add(DavMember.of(href.strip(), asked, resources.get(i), responses.get(i)));
            }
        }
        return members;
    }

    private static Propfind wantedProperties() {
        var make = new ObjectFactory();
        Prop wanted = make.createProp();
        wanted.setResourcetype(make.createResourcetype());
        wanted.setGetcontentlength(make.createGetcontentlength());
        wanted.setGetlastmodified(make.createGetlastmodified());
        wanted.setGetetag(make.createGetetag());
        Propfind request = make.createPropfind();
        request.setProp(wanted);
        return request;
    }

    @Override
    protected HttpResponse execute(HttpRequestBase request) throws IOException {
        HttpResponse response = super.execute(request);
        if (response.getEntity() == null) {
            // Sardine fails on a 204, which some servers send for an empty file.
            response.setEntity(new ByteArrayEntity(new byte[0]));
        }
        answer = response;
        return response;
    }

    @Override
    protected <T> T execute(HttpRequestBase request, ResponseHandler<T> parser) throws IOException {
        HttpResponse response = execute(request);
        if (status() != HttpStatus.SC_MULTI_STATUS) {
            throw DavFailures.of(response);
        }
        response.setEntity(
                new InputStreamEntity(new Claiming(response.getEntity().getContent())));
        T parsed = parser.handleResponse(response);
        for (Response member : ((Multistatus) parsed).getResponse()) {
            if (member.getHref().isEmpty()) {
                throw DavFailures.malformed();
            }
            // DavPath reads the real ones, however loose they are.
            hrefs.add(List.copyOf(member.getHref()));
            member.getHref().set(0, "/");
            responses.add(member);
        }
        return parsed;
    }

    @Override
    public void close() throws IOException {
        memory.close();
        if (answer instanceof Closeable connection) {
            connection.close();
        }
    }

    /** Claims memory for a listing as it arrives. */
    private final class Claiming extends BulkStream {
        private final InputStream in;
        private long needed;

        Claiming(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = in.read(buffer, offset, length);
                needed += (long) MEMORY_PER_BYTE * Math.max(count, 0);
                if (needed > MemoryPool.mostForOne()) {
                    throw new StorageException(
                            StorageException.Code.IO_ERROR,
                            "the server's listing of this folder takes over " + (MemoryPool.mostForOne() >> 20)
                                    + " MiB of memory");
                }
                if (needed > memory.held() + UNCLAIMED) {
                    memory.add(needed - memory.held());
                }
                return count;
            } catch (IOException e) {
                readFailure = e;
                throw e;
            }
        }
    }
}
