import java.util.HashMap;
import java.util.Map;

/** Hands one value on ten times, with a second of other work before each. */
public class Baton {
    private static final int HANDS = 10;
    private static final long SECOND = 1_000_000_000;

    int held;

    static int stir(Map<Integer, String> pot, int number) {
        return pot.merge(number & 1023, "item " + number, (old, fresh) -> fresh).length();
    }

    static Baton hand(Baton from) {
        Baton to = new Baton();
        to.held = from.held;
        return to;
    }

    public static void main(String[] arguments) {
        Baton baton = new Baton();
        baton.held = arguments.length + 41;
        Map<Integer, String> pot = new HashMap<>();
        long work = 0;
        for (int hand = 0; hand < HANDS; hand++) {
            for (long end = System.nanoTime() + SECOND; System.nanoTime() < end;) {
                for (int number = 0; number < 100_000; number++) work += stir(pot, number);
            }
            baton = hand(baton);
        }
        System.out.println(baton.held + " after " + work);
    }
}
