package targets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Everyday Java, round after round, with many calls into the class library and back. */
public final class Medley {
    private static int counter;

    private Medley() {}

    enum Size {
        SMALL,
        LARGE
    }

    record Item(String name, int weight) implements Comparable<Item> {
        @Override
        public int compareTo(Item other) {
            return weight - other.weight;
        }

        @Override
        public int hashCode() {
            return weight;
        }

        Size size() {
            return weight > 2 ? Size.LARGE : Size.SMALL;
        }
    }

    static final class Resource implements AutoCloseable {
        @Override
        public void close() {
            count();
        }

        @Override
        public String toString() {
            return "resource";
        }
    }

    public static void main(String[] arguments) throws Exception {
        while (true) {
            List<Item> items = new ArrayList<>(List.of(new Item("c", 3), new Item("a", 1)));
            collections(items);
            streams(items);
            failures(items);
            reflect();
            counter = depth(2); // @round
        }
    }

    static void count() {
        counter++;
    }

    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    static void collections(List<Item> items) {
        items.sort(null);
        Map<Item, String> names = new HashMap<>();
        for (Item item : items) {
            names.computeIfAbsent(item, Item::name);
            switch (item.size()) {
                case SMALL -> count();
                case LARGE -> names.merge(item, "!", (old, added) -> old + added);
            }
        }
        items.forEach(item -> {});
        Optional.of(items).ifPresent(present -> count());
    }

    static String streams(List<Item> items) {
        String joined = items.stream()
                .filter(item -> item.weight() > 1)
                .map(Item::name)
                .collect(Collectors.joining());
        return new StringBuilder(joined).append(new Resource()).toString();
    }

    static void failures(List<Item> items) {
        try (Resource resource = new Resource()) {
            items.forEach(item -> counter /= item.weight() - resource.toString().length() + 7);
        } catch (ArithmeticException expected) {
            count();
        }
        try {
            synchronized (items) {
                items.get(9);
            }
        } catch (IndexOutOfBoundsException expected) {
            count();
        } finally {
            count();
        }
        try {
            Object none = counter < 0 ? items : null;
            none.toString();
        } catch (NullPointerException expected) {
            count();
        }
    }

    static void reflect() throws ReflectiveOperationException {
        Medley.class.getDeclaredMethod("depth", int.class).invoke(null, 1);
    }
}
