import java.util.*;

/** Workloads that `make sequences` never sees, to show whether its gains are general. */
public class Untrained {
    public static void main(String[] args) throws Exception {
        Workloads all = new Workloads();
        all.put("knapsack", Untrained::knapsack);
        all.put("elimination", Untrained::elimination);
        all.put("integral", Untrained::integral);
        all.put("life", Untrained::life);
        all.put("collatz", Untrained::collatz);
        all.put("union-find", Untrained::unionFind);
        all.put("search-tree", Untrained::searchTree);
        all.put("compression", Untrained::compression);
        all.run(args);
    }

    static long knapsack() {
        int[] best = new int[20_000];
        for (int item = 1; item <= 500; item++) {
            int weight = item * 37 % 211 + 1;
            int worth = item * 53 % 199;
            for (int room = best.length - 1; room >= weight; room--) {
                if (best[room - weight] + worth > best[room])
                    best[room] = best[room - weight] + worth;
            }
        }
        return best[best.length - 1];
    }

    static long elimination() {
        int size = 300;
        double[][] rows = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) rows[i][j] = i == j ? size : 1.0 / (1 + i + 2 * j);
        }
        for (int pivot = 0; pivot < size; pivot++) {
            for (int i = pivot + 1; i < size; i++) {
                double factor = rows[i][pivot] / rows[pivot][pivot];
                for (int j = pivot; j < size; j++) rows[i][j] -= factor * rows[pivot][j];
            }
        }
        return Double.doubleToLongBits(rows[size - 1][size - 1]);
    }

    static long integral() {
        int steps = 5_000_000;
        double area = 0;
        for (int i = 0; i < steps; i++) {
            double x = (i + 0.5) / steps;
            area += (((2 * x - 3) * x + 5) * x + 1) / (1 + x * x);
        }
        return Double.doubleToLongBits(area);
    }

    static long life() {
        int side = 64;
        byte[] cells = new byte[side * side];
        for (int i = 0; i < cells.length; i++) cells[i] = (byte) (i * i % 7 & 1);
        for (int generation = 0; generation < 100; generation++) {
            byte[] next = new byte[cells.length];
            for (int i = 0; i < cells.length; i++) {
                int alive = 0;
                for (int down = -side; down <= side; down += side) {
                    for (int across = -1; across <= 1; across++)
                        alive += cells[i + down + across & cells.length - 1];
                }
                next[i] = (byte) (alive == 3 || alive == 4 && cells[i] == 1 ? 1 : 0);
            }
            cells = next;
        }
        return Arrays.hashCode(cells);
    }

    static long collatz() {
        long steps = 0;
        for (long start = 1; start < 60_000; start++) {
            for (long value = start; value != 1; steps++)
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
        }
        return steps;
    }

    static int root(int[] parents, int member) {
        while (parents[member] != member) {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        return member;
    }

    static long unionFind() {
        int[] parents = new int[50_000];
        Arrays.setAll(parents, member -> member);
        long joins = 0;
        for (int i = 0, seed = 1; i < 1_000_000; i++) {
            seed = seed * 1_103_515_245 + 12_345;
            int one = root(parents, (seed >>> 8) % parents.length);
            int other = root(parents, i % parents.length);
            if (one != other) joins += i;
            parents[one] = other;
        }
        return joins;
    }

    static final class Node {
        final int key;
        Node lower;
        Node higher;

        Node(int key) {
            this.key = key;
        }

        static Node insert(Node node, int key) {
            if (node == null) return new Node(key);
            if (key < node.key) node.lower = insert(node.lower, key);
            if (key > node.key) node.higher = insert(node.higher, key);
            return node;
        }

        static int height(Node node) {
            return node == null ? 0 : 1 + Math.max(height(node.lower), height(node.higher));
        }
    }

    static long searchTree() {
        Random random = new Random(2);
        Node root = null;
        for (int i = 0; i < 200_000; i++) root = Node.insert(root, random.nextInt(20_000));
        return Node.height(root);
    }

    static long compression() {
        Map<String, Integer> phrases = new HashMap<>();
        Random random = new Random(3);
        String phrase = "";
        for (int i = 0; i < 150_000; i++) {
            phrase += (char) ('a' + random.nextInt(4));
            if (phrases.putIfAbsent(phrase, i) == null) phrase = "";
        }
        return phrases.size();
    }
}
