/*
 * Going backward: main fails on a null that another thread stored, and that thread has long since
 * ended. Start the program with -XX:+Rewind, watch the field, and continue into the past.
 *
 * jdb> cont
 * jdb> print order.customer
 * jdb> watch WhoStoredNull$Order.customer
 * jdb> print vitro.Time.backward()
 * jdb> cont
 * jdb> where
 * jdb> locals
 * jdb> print order.customer
 * jdb> unwatch WhoStoredNull$Order.customer
 * jdb> print vitro.Time.forward()
 * jdb> cont
 * jdb> cont
 */
public class WhoStoredNull {
    static class Order {
        String customer;
        int ageInDays;

        Order(String customer, int ageInDays) {
            this.customer = customer;
            this.ageInDays = ageInDays;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Order[] orders = {new Order("north", 3), new Order("east", 30), new Order("west", 12)};
        Thread janitor = new Thread(() -> forgetOldCustomers(orders), "janitor");
        janitor.start();
        janitor.join();
        for (Order order : orders) {
            ship(order);
        }
    }

    static void forgetOldCustomers(Order[] orders) {
        for (Order order : orders) {
            if (order.ageInDays >= 30) {
                order.customer = null;
            }
        }
    }

    static void ship(Order order) {
        System.out.println("shipping to " + order.customer.toUpperCase());
    }
}
