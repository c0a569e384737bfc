// javac: --add-exports java.base/sun.security.tools.keytool=ALL-UNNAMED
// options: --add-exports java.base/sun.security.tools.keytool=ALL-UNNAMED
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** java.net.http talks to the JDK's HTTPS server, with a certificate that keytool makes. */
public class Https {
    private static final String PASSWORD = "only-for-this-test";

    static SSLContext makeContext() throws Exception {
        sun.security.tools.keytool.Main.main(("-genkeypair -keyalg EC -dname CN=localhost"
                + " -ext san=ip:127.0.0.1 -storetype JKS -keystore keys -storepass " + PASSWORD
                + " -keypass " + PASSWORD).split(" "));
        KeyStore store = KeyStore.getInstance(new File("keys"), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    static void shout(HttpExchange exchange) throws IOException {
        try (exchange) {
            String text = new String(exchange.getRequestBody().readAllBytes());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(text.toUpperCase().getBytes());
        }
    }

    static void post(HttpClient client, URI address, String text) {
        HttpRequest request = HttpRequest.newBuilder(address)
                                      .POST(HttpRequest.BodyPublishers.ofString(text))
                                      .build();
        HttpResponse<String> reply =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        System.out.println(reply.statusCode() + " " + reply.sslSession().orElseThrow().getProtocol()
                + " " + reply.body().equals(text.toUpperCase()));
    }

    public static void main(String[] arguments) throws Exception {
        SSLContext context = makeContext();
        HttpsServer server =
                HttpsServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.createContext("/shout", Https::shout);
        server.start();
        try {
            HttpClient client = HttpClient.newBuilder().sslContext(context).build();
            URI address = URI.create("https://127.0.0.1:" + server.getAddress().getPort());
            post(client, address.resolve("/shout"), "déjà vu");
            post(client, address.resolve("/shout"), "a long text ".repeat(10_000));
            post(client, address.resolve("/missing"), "nobody hears");
        } finally {
            server.stop(0);
        }
    }
}
