import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.*;

/** Workloads in the style of object-oriented programs: small methods, callbacks and short lives. */
public class Designs {
    public static void main(String[] args) throws Exception {
        Workloads all = new Workloads();
        all.put("expressions", Designs::expressions);
        all.put("callbacks", Designs::callbacks);
        all.put("vectors", Designs::vectors);
        all.put("parser", Designs::parser);
        all.put("pipeline", Designs::pipeline);
        all.put("forest", Designs::forest);
        all.put("pegs", Designs::pegs);
        all.put("orbits", Designs::orbits);
        all.put("records", Designs::records);
        all.put("concurrent", Designs::concurrent);
        all.put("direct-buffer", Designs::directBuffer);
        all.run(args);
    }

    interface Term {
        long value(long[] variables);
    }

    record Literal(long number) implements Term {
        public long value(long[] variables) { return number; }
    }

    record Variable(int index) implements Term {
        public long value(long[] variables) { return variables[index]; }
    }

    record Sum(Term left, Term right) implements Term {
        public long value(long[] variables) { return left.value(variables) + right.value(variables); }
    }

    record Product(Term left, Term right) implements Term {
        public long value(long[] variables) { return left.value(variables) * right.value(variables); }
    }

    record Choice(Term test, Term even, Term odd) implements Term {
        public long value(long[] variables) {
            return ((test.value(variables) & 1) == 0 ? even : odd).value(variables);
        }
    }

    static Term term(Random random, int depth) {
        if (depth == 0) return random.nextBoolean() ? new Literal(3) : new Variable(random.nextInt(4));
        Term left = term(random, depth - 1);
        Term right = term(random, depth - 1);
        return switch (random.nextInt(3)) {
            case 0 -> new Sum(left, right);
            case 1 -> new Product(left, right);
            default -> new Choice(new Variable(depth % 4), left, right);
        };
    }

    static long expressions() {
        Term term = term(new Random(1), 9);
        long[] variables = new long[4];
        long sum = 0;
        for (int round = 0; round < 20_000; round++) {
            variables[round & 3] = round;
            sum += term.value(variables);
        }
        return sum;
    }

    static final class Bag<T> {
        private Object[] items = new Object[4];
        private int size;

        void add(T item) {
            if (size == items.length) items = Arrays.copyOf(items, 2 * size);
            items[size++] = item;
        }

        @SuppressWarnings("unchecked")
        void each(Consumer<T> action) {
            for (int i = 0; i < size; i++) action.accept((T) items[i]);
        }

        @SuppressWarnings("unchecked")
        boolean any(Predicate<T> test) {
            for (int i = 0; i < size; i++) {
                if (test.test((T) items[i])) return true;
            }
            return false;
        }
    }

    static long callbacks() {
        long[] total = {0};
        for (int round = 0; round < 20_000; round++) {
            int wanted = round % 50;
            Bag<Integer> numbers = new Bag<>();
            for (int i = 0; i < 30; i++) numbers.add(i * 7);
            Bag<Integer> doubled = new Bag<>();
            numbers.each(number -> doubled.add(number * 2));
            doubled.each(number -> total[0] += number);
            numbers.each(number -> total[0] ^= number);
            if (doubled.any(number -> number == wanted)) total[0]++;
        }
        return total[0];
    }

    record Vector(double x, double y, double z) {
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y, z + other.z); }
        Vector times(double factor) { return new Vector(x * factor, y * factor, z * factor); }
        double dot(Vector other) { return x * other.x + y * other.y + z * other.z; }
    }

    static long vectors() {
        Vector place = new Vector(1, 2, 3);
        Vector speed = new Vector(0.1, 0, -0.1);
        for (int step = 0; step < 1_000_000; step++) {
            speed = speed.plus(place.times(-0.001 / Math.sqrt(place.dot(place))));
            place = place.plus(speed.times(0.01));
        }
        return (long) (place.dot(place) * 1000);
    }

    static final class Reader {
        private final String text;
        private int at;

        Reader(String text) { this.text = text; }

        private boolean takes(String token) {
            if (!text.substring(at, at + 1).equals(token)) return false;
            at++;
            return true;
        }

        Object read() {
            if (takes("(")) {
                List<Object> items = new ArrayList<>();
                while (!takes(")")) items.add(read());
                return items;
            }
            StringBuilder word = new StringBuilder();
            while (!takes(" ")) word.append(text.charAt(at++));
            return word.toString();
        }
    }

    static long parser() {
        String text = "(" + "(name value (12 345 (deep er )) (a b c ))".replace(") (", ")(").repeat(300) + ")";
        long sum = 0;
        for (int round = 0; round < 30; round++) sum += new Reader(text).read().hashCode();
        return sum;
    }

    static final class Parcel {
        Parcel next;
        int weight;
    }

    abstract static class Station {
        Parcel first;
        Station following;

        final void receive(Parcel parcel) {
            parcel.next = null;
            if (first == null) {
                first = parcel;
                return;
            }
            Parcel last = first;
            while (last.next != null) last = last.next;
            last.next = parcel;
        }

        final void work() {
            Parcel parcel = first;
            if (parcel == null) return;
            first = parcel.next;
            route(parcel).receive(parcel);
        }

        abstract Station route(Parcel parcel);
    }

    static long pipeline() {
        Station[] stations = {
            new Station() { Station route(Parcel parcel) { parcel.weight += 3; return following; } },
            new Station() { Station route(Parcel parcel) { return ++parcel.weight % 3 == 0 ? this : following; } },
            new Station() { Station route(Parcel parcel) { parcel.weight ^= 5; return following.following; } },
            new Station() { Station route(Parcel parcel) { parcel.weight >>= 1; return following; } }};
        Parcel[] parcels = new Parcel[9];
        for (int i = 0; i < stations.length; i++) stations[i].following = stations[(i + 1) % 4];
        for (int i = 0; i < parcels.length; i++) stations[i % 4].receive(parcels[i] = new Parcel());
        for (int turn = 0; turn < 2_000_000; turn++) stations[turn & 3].work();
        return Arrays.stream(parcels).mapToLong(parcel -> parcel.weight).sum();
    }

    static Object[] grow(int depth, int[] seed) {
        seed[0] = (seed[0] * 1103 + 12345) & 0xffff;
        if (depth == 0) return new Object[seed[0] % 8 + 1];
        Object[] branches = new Object[3];
        Arrays.setAll(branches, index -> grow(depth - 1, seed));
        return branches;
    }

    static long forest() {
        int[] seed = {1};
        for (int tree = 0; tree < 60; tree++) grow(8, seed);
        return seed[0];
    }

    static final class Pegs {
        private final Parcel[] tops = new Parcel[3];
        private int moves;

        void push(int peg, Parcel disc) {
            if (tops[peg] != null && tops[peg].weight < disc.weight) throw new IllegalStateException();
            disc.next = tops[peg];
            tops[peg] = disc;
        }

        Parcel pop(int peg) {
            Parcel disc = tops[peg];
            tops[peg] = disc.next;
            return disc;
        }

        void move(int count, int from, int to) {
            if (count > 1) move(count - 1, from, 3 - from - to);
            push(to, pop(from));
            moves++;
            if (count > 1) move(count - 1, 3 - from - to, to);
        }
    }

    static long pegs() {
        Pegs pegs = new Pegs();
        for (int weight = 20; weight > 0; weight--) {
            Parcel disc = new Parcel();
            disc.weight = weight;
            pegs.push(0, disc);
        }
        pegs.move(20, 0, 1);
        return pegs.moves;
    }

    static final class Planet {
        private double x, y, dx, dy;

        double x() { return x; }
        double y() { return y; }

        void pull(double towardX, double towardY) {
            dx += towardX;
            dy += towardY;
        }
    }

    static long orbits() {
        List<Planet> planets = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            planets.add(new Planet());
            planets.get(i).x = i;
            planets.get(i).y = i * i;
        }
        for (int step = 0; step < 30_000; step++) {
            for (Planet one : planets) {
                for (Planet other : planets) {
                    double x = other.x() - one.x();
                    double y = other.y() - one.y();
                    double square = x * x + y * y + 1;
                    double force = 1e-4 / (square * Math.sqrt(square));
                    one.pull(x * force, y * force);
                }
            }
            planets.forEach(planet -> {
                planet.x += planet.dx;
                planet.y += planet.dy;
            });
        }
        return (long) planets.get(0).x();
    }

    record Cell(int row, String column) {}

    static long records() {
        Map<Cell, String> sheet = new HashMap<>();
        String[] columns = {"A", "B", "C", "D"};
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            Cell cell = new Cell(i * 31 % 1000, columns[i & 3]);
            sum += sheet.compute(cell, (key, old) -> key.column() + ":" + key.row()).length();
        }
        return sum;
    }

    static long concurrent() {
        Map<Integer, AtomicLong> counts = new ConcurrentHashMap<>();
        Queue<Integer> queue = new java.util.concurrent.ConcurrentLinkedQueue<>();
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            queue.add(i & 1023);
            if (i > 16) sum += counts.computeIfAbsent(queue.poll(), key -> new AtomicLong()).incrementAndGet();
        }
        return sum;
    }

    static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(1 << 20);

    static long directBuffer() {
        for (int i = 0; i < DIRECT.capacity(); i += 4) DIRECT.putInt(i, i * 31);
        long lines = 0;
        for (int round = 0; round < 4; round++) {
            for (int i = 0; i < DIRECT.capacity(); i++) {
                if (DIRECT.get(i) == '\n') lines++;
            }
        }
        return lines;
    }
}
