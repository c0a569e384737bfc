package targets;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.startup.Tomcat;

/** Tomcat on virtual threads. It answers nobody until the given number of clients all wait. */
@SuppressWarnings("serial")
public final class Counter extends HttpServlet {
    private static CountDownLatch everyone;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int ticket = Integer.parseInt(request.getQueryString());
        everyone.countDown();
        try {
            everyone.await();
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
        int answer = ticket * 2;
        if (ticket == 777) {
            answer += Thread.currentThread().toString().startsWith("Virtual") ? 0 : 1; // @change
            answer *= 1; // @chosen
        }
        response.getWriter().print("answer " + answer);
    }

    public static void main(String[] arguments) throws Exception {
        everyone = new CountDownLatch(Integer.parseInt(arguments[0]));
        Logger.getLogger("").setLevel(Level.SEVERE);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[1]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("acceptCount", arguments[0]);
        // This file is compiled for Java 17.
        tomcat.getConnector().getProtocolHandler().setExecutor(
                (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
        Tomcat.addServlet(tomcat.addContext("", null), "counter", new Counter()).addMapping("/");
        tomcat.start();
        System.out.println("serving on " + tomcat.getConnector().getLocalPort());
        System.in.read();
    }
}
