package targets;

/** Two threads reach the same line, the second once the program has read a line of input. */
public final class Cashiers {
    private Cashiers() {}

    public static void main(String[] arguments) throws Exception {
        new Thread(Cashiers::serve, "first").start();
        System.in.read();
        new Thread(Cashiers::serve, "second").start();
    }

    static void serve() {
        int price = 4; // @price
        int paid = price + 1; // @pay
        System.out.println(paid);
    }
}
