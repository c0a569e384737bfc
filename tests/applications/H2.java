// classpath: /usr/share/java/h2.jar
// run: -- 3000
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** H2 writes a database to a file, and reads it back. The argument is the number of rows. */
public class H2 {
    private static final String URL = "jdbc:h2:./shop";

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL)) {
            Shop.execute(connection, "drop all objects");
            Shop.fill(connection, Integer.parseInt(arguments[0]));
        }
        try (Connection connection = DriverManager.getConnection(URL)) {
            Shop.report(connection);
        }
    }
}
