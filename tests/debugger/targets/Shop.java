package targets;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.logging.LogManager;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Embedded Tomcat on a free loopback port, with one servlet. It serves until its input ends. */
public final class Shop extends HttpServlet {
    private static final long serialVersionUID = 1;

    private Shop() {}

    public static void main(String[] arguments) throws IOException, LifecycleException {
        LogManager.getLogManager().reset();
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Tomcat.addServlet(tomcat.addContext("", null), "shop", new Shop()).addMapping("/price");
        tomcat.start();
        System.out.println("serving on " + tomcat.getConnector().getLocalPort());
        System.in.read();
        System.exit(0);
    }

    public static String quote(int item) {
        return "item " + item + " costs " + (item * 7 + 1);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        int item = Integer.parseInt(request.getParameter("item"));
        String quote = quote(item);
        if (item == 0) {
            response.setHeader("Sample", "yes"); // @sample
        }
        response.getWriter().print(quote); // @respond
    }
}
