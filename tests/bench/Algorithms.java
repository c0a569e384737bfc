import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** More small workloads, of the kind that people write. */
public class Algorithms {
    public static void main(String[] args) throws Exception {
        Workloads all = new Workloads();
        all.put("matrices", Algorithms::matrices);
        all.put("sorting", Algorithms::sorting);
        all.put("mandelbrot", Algorithms::mandelbrot);
        all.put("edit-distance", Algorithms::editDistance);
        all.put("queens", () -> queens(new int[10], 0));
        all.put("bits", Algorithms::bits);
        all.put("stencil", Algorithms::stencil);
        all.put("stack-machine", Algorithms::stackMachine);
        all.put("graph", Algorithms::graph);
        all.put("words", Algorithms::words);
        all.put("big-numbers", Algorithms::bigNumbers);
        all.put("digests", Algorithms::digests);
        all.put("locks", Algorithms::locks);
        all.put("buffers", Algorithms::buffers);
        all.put("formatting", Algorithms::formatting);
        all.put("reflection", Algorithms::reflection);
        all.run(args);
    }

    static long matrices() {
        int size = 200;
        double[][] left = new double[size][size];
        int[][] right = new int[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                left[i][j] = 1.0 / (i + j + 1);
                right[i][j] = i * j % 7;
            }
        }
        double total = 0;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                double sum = 0;
                int wholeSum = 0;
                for (int k = 0; k < size; k++) sum += left[i][k] * left[k][j];
                for (int k = 0; k < size; k++) wholeSum += right[i][k] * right[k][j];
                total += sum + wholeSum;
            }
        }
        return (long) total;
    }

    static void quicksort(int[] values, int low, int high) {
        if (low >= high) return;
        int pivot = values[(low + high) >>> 1];
        int i = low;
        int j = high;
        while (i <= j) {
            while (values[i] < pivot) i++;
            while (values[j] > pivot) j--;
            if (i <= j) {
                int swapped = values[i];
                values[i++] = values[j];
                values[j--] = swapped;
            }
        }
        quicksort(values, low, j);
        quicksort(values, i, high);
    }

    static long sorting() {
        int[] values = new Random(2).ints(200_000).toArray();
        int[] copy = values.clone();
        quicksort(values, 0, values.length - 1);
        Arrays.sort(copy);
        return Arrays.hashCode(values) + Arrays.binarySearch(copy, values[777]);
    }

    static long mandelbrot() {
        long steps = 0;
        for (int row = 0; row < 400; row++) {
            for (int column = 0; column < 400; column++) {
                double x = 0;
                double y = 0;
                int step = 0;
                for (; step < 100 && x * x + y * y <= 4.0; step++) {
                    double next = x * x - y * y + (column / 200.0 - 1.5);
                    y = 2.0 * x * y + (row / 200.0 - 1.0);
                    x = next;
                }
                steps += step;
            }
        }
        return steps;
    }

    static long editDistance() {
        String first = "the quick brown fox ".repeat(70);
        String second = "a quiet crown of oxen ".repeat(70);
        int[][] cost = new int[first.length() + 1][second.length() + 1];
        for (int i = 0; i <= first.length(); i++) cost[i][0] = i;
        for (int j = 0; j <= second.length(); j++) cost[0][j] = j;
        for (int i = 1; i <= first.length(); i++) {
            for (int j = 1; j <= second.length(); j++) {
                int change =
                        cost[i - 1][j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        }
        return cost[first.length()][second.length()];
    }

    static boolean isSafe(int[] columns, int row, int column) {
        for (int earlier = 0; earlier < row; earlier++) {
            if (columns[earlier] == column || Math.abs(columns[earlier] - column) == row - earlier)
                return false;
        }
        return true;
    }

    static long queens(int[] columns, int row) {
        if (row == columns.length) return 1;
        long solutions = 0;
        for (int column = 0; column < columns.length; column++) {
            if (!isSafe(columns, row, column)) continue;
            columns[row] = column;
            solutions += queens(columns, row + 1);
        }
        return solutions;
    }

    static long seed = 88172645463325252L;

    static long bits() {
        long hash = 0;
        int check = -1;
        for (int i = 0; i < 1_500_000; i++) {
            seed ^= seed << 13;
            seed ^= seed >>> 7;
            seed ^= seed << 17;
            hash = (hash * 31 + (seed & 0xffff)) % 1_000_000_007L;
            check = (check >>> 8) ^ ((check ^ (int) seed) & 0xff) * 0x1db71064;
        }
        for (long start = 1; start < 30_000; start++) {
            for (long n = start; n != 1; hash++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        }
        return hash + check;
    }

    static long stencil() {
        int width = 128;
        float[] heat = new float[width * width];
        byte[] isSource = new byte[heat.length];
        for (int i = 0; i < heat.length; i += 97) isSource[i] = 1;
        for (int round = 0; round < 250; round++) {
            for (int y = 1; y < width - 1; y++) {
                for (int x = 1; x < width - 1; x++) {
                    int at = y * width + x;
                    float around =
                            heat[at - 1] + heat[at + 1] + heat[at - width] + heat[at + width];
                    heat[at] = isSource[at] != 0 ? 100f : around * 0.25f;
                }
            }
        }
        return Arrays.hashCode(heat);
    }

    static final class StackMachine {
        enum Code { PUSH, ADD, MULTIPLY, DUPLICATE, DROP }

        final int[] stack = new int[16];
        int top;

        void run(Code code, int operand) {
            switch (code) {
                case PUSH -> stack[top++] = operand;
                case ADD -> stack[--top - 1] += stack[top];
                case MULTIPLY -> stack[--top - 1] *= stack[top];
                case DUPLICATE -> stack[top] = stack[top++ - 1];
                case DROP -> top--;
            }
        }
    }

    static long stackMachine() {
        StackMachine machine = new StackMachine();
        List<StackMachine.Code> program = new ArrayList<>();
        for (String word : "PUSH ADD DUPLICATE PUSH MULTIPLY ADD PUSH DROP".split(" ")) {
            program.add(StackMachine.Code.valueOf(word));
        }
        machine.run(StackMachine.Code.PUSH, 1);
        for (int i = 0; i < 300_000; i++) {
            for (StackMachine.Code code : program) machine.run(code, i);
        }
        return machine.stack[0];
    }

    record Edge(int target, long length) {}

    static long graph() {
        int count = 40_000;
        Random random = new Random(3);
        List<List<Edge>> edges = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            edges.add(new LinkedList<>());
            for (int j = 0; j < 4; j++)
                edges.get(i).add(new Edge(random.nextInt(count), random.nextInt(99)));
        }
        Set<Integer> reached = new HashSet<>();
        Queue<Edge> nearest = new PriorityQueue<>((a, b) -> Long.compare(a.length(), b.length()));
        nearest.add(new Edge(0, 0));
        long total = 0;
        while (!nearest.isEmpty()) {
            Edge path = nearest.poll();
            if (!reached.add(path.target())) continue;
            total += path.length();
            for (Edge edge : edges.get(path.target())) {
                nearest.add(new Edge(edge.target(), path.length() + edge.length()));
            }
        }
        return total;
    }

    static long words() {
        Random random = new Random(4);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 500_000; i++)
            text.append(random.nextInt(5) == 0 ? ' ' : (char) ('a' + random.nextInt(6)));
        Map<String, Integer> counts = new HashMap<>();
        StringBuilder word = new StringBuilder();
        for (char letter : text.toString().toCharArray()) {
            if (Character.isLetter(letter)) {
                word.append(letter);
            } else if (word.length() > 0) {
                counts.put(word.toString(), counts.getOrDefault(word.toString(), 0) + 1);
                word.setLength(0);
            }
        }
        return String.join(",", new TreeSet<>(counts.keySet())).hashCode();
    }

    static long bigNumbers() {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i < 3_000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        BigInteger modulus = BigInteger.TWO.pow(1279).subtract(BigInteger.ONE);
        BigDecimal sum = BigDecimal.ZERO;
        for (int i = 0; i < 100_000; i++) sum = sum.add(BigDecimal.valueOf(i, 2));
        return factorial.toString().hashCode() + factorial.modPow(modulus, modulus).intValue()
                + sum.longValue();
    }

    static long digests() throws Exception {
        byte[] data = new byte[400_000];
        new Random(5).nextBytes(data);
        long sum = Base64.getEncoder().encodeToString(data).hashCode();
        for (String algorithm : List.of("SHA-256", "SHA-1", "MD5")) {
            sum += Arrays.hashCode(MessageDigest.getInstance(algorithm).digest(data));
        }
        return sum;
    }

    static long locks() {
        ReentrantLock lock = new ReentrantLock();
        AtomicLong total = new AtomicLong();
        Map<Integer, Integer> shared = new ConcurrentHashMap<>();
        Vector<Integer> latest = new Vector<>(List.of(0));
        for (int i = 0; i < 250_000; i++) {
            lock.lock();
            try {
                total.addAndGet(shared.merge(i & 255, 1, Integer::sum));
            } finally {
                lock.unlock();
            }
            synchronized (total) {
                latest.set(0, i);
            }
        }
        return total.get() + latest.get(0);
    }

    static long buffers() {
        long sum = 0;
        for (ByteBuffer buffer :
                List.of(ByteBuffer.allocate(4096), ByteBuffer.allocateDirect(4096))) {
            for (int round = 0; round < 300; round++) {
                buffer.clear();
                while (buffer.remaining() >= 13)
                    buffer.putInt(round).putLong(sum).put((byte) round);
                buffer.flip();
                while (buffer.hasRemaining())
                    sum += buffer.getInt() + (buffer.getLong() & 7) + buffer.get();
            }
        }
        return sum;
    }

    static long formatting() {
        long sum = 0;
        for (int i = 0; i < 8_000; i++) {
            String line = String.format(Locale.ROOT, "%5d %s %.2f", i, "größe", i / 7.0);
            sum += new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)
                           .hashCode();
            sum += (long) Double.parseDouble(Double.toString(Math.sin(i) * i));
        }
        return sum;
    }

    static long reflection() throws Exception {
        var add = Long.class.getMethod("sum", long.class, long.class);
        var top = StackMachine.class.getDeclaredField("top");
        StackMachine machine = new StackMachine();
        long sum = 0;
        for (int i = 0; i < 150_000; i++) {
            top.setInt(machine, i);
            sum = (Long) add.invoke(null, sum, (long) top.getInt(machine));
            sum += new Edge(i, sum).hashCode() & 1;
        }
        return sum;
    }
}
