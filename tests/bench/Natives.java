import com.sun.jna.Library;
import com.sun.jna.Native;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Workloads that spend their time crossing into native libraries and back. */
public class Natives {
    public interface C extends Library {
        int abs(int number);
    }

    public static void main(String[] args) throws Exception {
        Workloads all = new Workloads();
        all.put("sqlite", Natives::sqlite);
        all.put("jna", Natives::jna);
        all.run(args);
    }

    static long sqlite() throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            database.createStatement().execute("create table item(number integer, name text)");
            PreparedStatement insert = database.prepareStatement("insert into item values (?, ?)");
            for (int number = 0; number < 20_000; number++) {
                insert.setInt(1, number);
                insert.setString(2, "item " + number);
                insert.executeUpdate();
            }
            long sum = 0;
            ResultSet rows = database.createStatement().executeQuery("select * from item");
            while (rows.next()) sum += rows.getInt(1) + rows.getString(2).length();
            return sum;
        }
    }

    static long jna() {
        C library = Native.load("c", C.class);
        long sum = 0;
        for (int number = 0; number < 50_000; number++) sum += library.abs(-number);
        return sum;
    }
}
