// classpath: /usr/share/java/tomcat10-embed-core.jar /usr/share/java/jakarta-annotation-api.jar
// run: -- 6
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.startup.Tomcat;

/** Tomcat serves 50 clients at once. The argument is the number of requests from each. */
public class TomcatLoad {
    private static final int CLIENTS = 50;

    static class Repeater extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response)
                throws IOException {
            String text = new String(request.getInputStream().readAllBytes(), UTF_8);
            response.setContentType("text/plain; charset=UTF-8");
            response.getWriter().print(
                    text.repeat(Integer.parseInt(request.getParameter("times"))));
        }
    }

    static Tomcat startServer() throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir("tomcat");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Tomcat.addServlet(tomcat.addContext("", null), "repeater", new Repeater())
                .addMapping("/repeat");
        tomcat.start();
        return tomcat;
    }

    static String post(int port, String text, int times) throws IOException {
        URL url = new URL("http", "127.0.0.1", port, "/repeat?times=" + times);
        HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "text/plain");
        connection.getOutputStream().write(text.getBytes(UTF_8));
        try (InputStream reply = connection.getInputStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        }
    }

    static int countRightReplies(int port, String text, int requests) throws IOException {
        int right = 0;
        for (int request = 0; request < requests; request++) {
            int times = 1 + request % 6 * 150;
            if (post(port, text, times).equals(text.repeat(times))) right++;
        }
        return right;
    }

    public static void main(String[] arguments) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        Tomcat tomcat = startServer();
        int port = tomcat.getConnector().getLocalPort();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        CyclicBarrier allReady = new CyclicBarrier(CLIENTS);
        List<Future<Integer>> results = new ArrayList<>();
        for (int client = 0; client < CLIENTS; client++) {
            String text = "client é " + client;
            results.add(clients.submit(() -> {
                allReady.await();
                return countRightReplies(port, text, Integer.parseInt(arguments[0]));
            }));
        }
        try {
            int right = 0;
            for (Future<Integer> result : results) right += result.get();
            System.out.println(right + " right replies");
        } finally {
            clients.shutdown();
            tomcat.stop();
            tomcat.destroy();
        }
    }
}
