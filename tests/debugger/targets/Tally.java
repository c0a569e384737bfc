package targets;

/** Adds up three squares, for going to and fro among a few lines. */
public final class Tally {
    private Tally() {}

    public static void main(String[] arguments) {
        int sum = 0; // @first
        for (int number = 1; number <= 3; number++) {
            int square = square(number); // @call
            sum += square; // @add
        }
        System.out.println(sum); // @print
    }

    static int square(int number) {
        return number * number; // @square
    }
}
