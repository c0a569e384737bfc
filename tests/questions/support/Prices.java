import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.apache.catalina.startup.Tomcat;

/** A service that logs one wrong price, because its cache of prices leaves out the region. */
@SuppressWarnings("serial")
public class Prices extends HttpServlet {
    public record Order(int number, String item, String region, int quantity) {}

    private static final Logger LOG = Logger.getLogger("prices");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, Integer> CACHE = new ConcurrentHashMap<>();
    private static Connection database;

    static int lookUp(String item, String region) throws SQLException {
        try (PreparedStatement query =
                        database.prepareStatement("select cents from price where item=? and region=?")) {
            query.setString(1, item);
            query.setString(2, region);
            ResultSet row = query.executeQuery();
            row.next();
            return row.getInt(1);
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Order order = JSON.readValue(request.getInputStream(), Order.class);
        try {
            if (!CACHE.containsKey(order.item)) {
                CACHE.put(order.item, lookUp(order.item, order.region));
            }
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        int each = CACHE.get(order.item);
        int total = each * order.quantity;
        LOG.info("order " + order.number + " for " + order.region + " costs " + total);
    }

    private static void post(int port, Order order) throws IOException {
        var connection = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/price")
                .toURL().openConnection(Proxy.NO_PROXY);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        JSON.writeValue(connection.getOutputStream(), order);
        connection.getInputStream().close();
    }

    public static void main(String[] arguments) throws Exception {
        database = DriverManager.getConnection("jdbc:h2:mem:");
        database.createStatement().execute("create table price(item text, region text, cents int);"
                + "insert into price values ('tea', 'north', 450), ('tea', 'south', 390),"
                + "('jam', 'south', 275)");
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir("tomcat");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Tomcat.addServlet(tomcat.addContext("", null), "prices", new Prices()).addMapping("/price");
        tomcat.start();
        int port = tomcat.getConnector().getLocalPort();
        for (int number = 1; number <= 40; number++) {
            boolean isTea = number % 7 == 3;
            String region = isTea && number != 31 ? "north" : "south";
            post(port, new Order(number, isTea ? "tea" : "jam", region, 3));
        }
        tomcat.stop();
        tomcat.destroy();
    }
}
