import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.StringJoiner;

/** Work for a database: customers and their orders. */
final class Shop {
    private static final int CUSTOMERS = 100;

    private Shop() {}

    static void fill(Connection connection, int orders) throws SQLException {
        execute(connection, "create table customer(id int primary key, name varchar(40))");
        execute(connection, "create table purchase(id int primary key,"
                + " customer int references customer(id), cents bigint, note varchar(80))");
        execute(connection, "create index by_customer on purchase(customer)");
        connection.setAutoCommit(false);
        for (int id = 0; id < CUSTOMERS; id++) {
            execute(connection, "insert into customer values(" + id + ", 'Zoë 客户 " + id + "')");
        }
        Random random = new Random(1);
        try (PreparedStatement insert =
                connection.prepareStatement("insert into purchase values(?, ?, ?, ?)")) {
            for (int id = 0; id < orders; id++) {
                insert.setInt(1, id);
                insert.setInt(2, random.nextInt(CUSTOMERS));
                insert.setLong(3, random.nextInt(100_000));
                insert.setString(4, Long.toHexString(random.nextLong()));
                insert.executeUpdate();
            }
        }
        execute(connection, "update purchase set cents = cents * 2 where note like 'a%'");
        connection.commit();
        execute(connection, "delete from purchase where cents > 50000");
        connection.rollback();
    }

    static void report(Connection connection) throws SQLException {
        print(connection, "select count(*), sum(cents), min(note) from purchase");
        print(connection, "select name, count(*), sum(cents) as total from customer"
                + " join purchase on customer = customer.id group by name"
                + " order by total desc limit 5");
        print(connection, "select id, rank() over (order by cents desc) as place from purchase"
                + " where customer = 7 order by place, id limit 3");
        try {
            execute(connection, "insert into customer values(1, 'twice')");
        } catch (SQLException refusal) {
            System.out.println(refusal);
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static void print(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(rows.getString(column));
                }
                System.out.println(line);
            }
        }
    }
}
