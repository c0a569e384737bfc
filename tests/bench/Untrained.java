import java.util.*;

/** Workloads on which neither the interpreter nor the compiler was tuned. */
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
        all.put("ackermann", () -> ackermann(2, 3000) + ackermann(3, 8));
        all.put("shapes", Untrained::shapes);
        all.put("routes", Untrained::routes);
        all.put("anagrams", Untrained::anagrams);
        all.put("report", Untrained::report);
        all.put("persistent-list", Untrained::persistentList);
        all.run(args);
    }

    static int ackermann(int level, int count) {
        if (level == 0) return count + 1;
        return ackermann(level - 1, count == 0 ? 1 : ackermann(level, count - 1));
    }

    interface Shape {
        double area();
    }

    static long shapes() {
        List<Shape> shapes = new ArrayList<>();
        for (int i = 1; i <= 1000; i++) {
            double side = i;
            List<Shape> kinds = List.of(() -> side * side, () -> side * side * Math.PI,
                    () -> side * side / 2, () -> side * 3);
            shapes.add(kinds.get(i * i % 7 % 4));
        }
        double total = 0;
        for (int round = 0; round < 2000; round++) {
            for (Shape shape : shapes) total += shape.area();
        }
        return (long) total;
    }

    record Visit(int town, int distance) {}

    static long routes() {
        int towns = 50_000;
        Map<Integer, Integer> settled = new HashMap<>();
        Queue<Visit> frontier = new PriorityQueue<>(Comparator.comparingInt(Visit::distance));
        frontier.add(new Visit(1, 0));
        while (!frontier.isEmpty()) {
            Visit visit = frontier.poll();
            if (settled.putIfAbsent(visit.town, visit.distance) != null) continue;
            for (int road = 1; road <= 3; road++) {
                int next = (visit.town * (road + 1) + road) % towns;
                frontier.add(new Visit(next, visit.distance + 1 + next % 17));
            }
        }
        return settled.values().stream().mapToLong(Integer::longValue).sum();
    }

    static long anagrams() {
        Map<String, List<String>> families = new TreeMap<>();
        for (int i = 0; i < 60_000; i++) {
            String word = Integer.toString(i * 7919, 12);
            char[] letters = word.toCharArray();
            Arrays.sort(letters);
            families.computeIfAbsent(new String(letters), key -> new ArrayList<>()).add(word);
        }
        return families.size();
    }

    static long report() {
        long length = 0;
        for (int page = 0; page < 200; page++) {
            StringJoiner lines = new StringJoiner("\n");
            for (int row = 0; row < 100; row++) lines.add("item " + row + ",price " + row * page);
            for (String line : lines.toString().split("\n")) {
                length += line.substring(line.indexOf(',') + 1).toUpperCase().replace(' ', '_').length();
            }
        }
        return length;
    }

    record Link(int head, Link tail) {}

    static long persistentList() {
        long sum = 0;
        for (int round = 0; round < 2000; round++) {
            Link list = null;
            for (int i = 0; i < 500; i++) list = new Link(i ^ round, list);
            Link odd = null;
            for (Link at = list; at != null; at = at.tail) {
                if (at.head % 2 == 1) odd = new Link(at.head * 3, odd);
            }
            for (; odd != null; odd = odd.tail) sum += odd.head;
        }
        return sum;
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
