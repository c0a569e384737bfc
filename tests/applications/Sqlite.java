// classpath: /usr/share/java/sqlite-jdbc.jar
// options: -Djava.library.path=/usr/lib/x86_64-linux-gnu/jni:/usr/lib/aarch64-linux-gnu/jni
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.sqlite.Function;

/** SQLite, a JNI library, which also calls back into Java. */
public class Sqlite {
    private static final String URL = "jdbc:sqlite:shop.db";

    static class Reverse extends Function {
        @Override
        protected void xFunc() throws SQLException {
            result(new StringBuilder(value_text(0)).reverse().toString());
        }
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL)) {
            Shop.fill(connection, 500);
        }
        try (Connection connection = DriverManager.getConnection(URL)) {
            Shop.report(connection);
            Function.create(connection, "reverse", new Reverse());
            Shop.print(connection,
                    "select reverse(name) as mirrored from customer order by mirrored limit 3");
        }
    }
}
