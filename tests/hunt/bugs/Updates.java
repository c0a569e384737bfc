package bugs;

import static bugs.Bugs.check;
import static bugs.Bugs.guardedIf;
import static bugs.Bugs.times;
import static bugs.Bugs.together;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lost updates, and checks that no longer hold when they are acted on. */
public final class Updates {
    private static int count;
    private static volatile int volatileCount;
    private static Object instance;

    private Updates() {}

    public static void increment(boolean isFixed) throws Exception {
        times(2, guardedIf(isFixed, () -> count++));
        check(count == 2);
    }

    public static void volatileIncrement(boolean isFixed) throws Exception {
        times(2, guardedIf(isFixed, () -> volatileCount++));
        check(volatileCount == 2);
    }

    public static void longLoops(boolean isFixed) throws Exception {
        times(2, guardedIf(isFixed, () -> {
            for (int round = 0; round < 20_000; round++) count++;
        }));
        check(count == 40_000);
    }

    public static void hundredThreads(boolean isFixed) throws Exception {
        int[] cells = new int[1];
        times(100, guardedIf(isFixed, () -> cells[0]++));
        check(cells[0] == 100);
    }

    public static void getThenSet(boolean isFixed) throws Exception {
        AtomicInteger atomic = new AtomicInteger();
        times(2, isFixed ? atomic::incrementAndGet : () -> atomic.set(atomic.get() + 1));
        check(atomic.get() == 2);
    }

    public static void lazyInstance(boolean isFixed) throws Exception {
        AtomicInteger made = new AtomicInteger();
        times(3, guardedIf(isFixed, () -> {
            if (instance == null) instance = made.incrementAndGet();
        }));
        check(made.get() == 1);
    }

    public static void containsThenPut(boolean isFixed) throws Exception {
        Map<String, Object> map = new ConcurrentHashMap<>();
        AtomicInteger made = new AtomicInteger();
        times(2, () -> {
            if (isFixed) {
                map.computeIfAbsent("key", key -> made.incrementAndGet());
            } else if (!map.containsKey("key")) {
                map.put("key", made.incrementAndGet());
            }
        });
        check(made.get() == 1);
    }

    public static void sizeThenRemove(boolean isFixed) throws Exception {
        List<String> list = new Vector<>(List.of("only"));
        times(2, guardedIf(isFixed, () -> {
            if (!list.isEmpty()) list.remove(0);
        }));
    }

    public static void sharedArrayList(boolean isFixed) throws Exception {
        List<String> list = new ArrayList<>();
        times(2, guardedIf(isFixed, () -> list.add("item")));
        check(list.size() == 2 && !list.contains(null));
    }

    public static void sharedHashMap(boolean isFixed) throws Exception {
        Map<Integer, String> map = new HashMap<>();
        together(guardedIf(isFixed, () -> map.put(1, "one")),
                guardedIf(isFixed, () -> map.put(17, "seventeen")));
        check(map.containsKey(1) && map.containsKey(17));
    }

    public static void afterLongStart(boolean isFixed) throws Exception {
        Map<Integer, Long> table = IntStream.range(0, 3_000_000).boxed()
                .collect(Collectors.groupingBy(number -> number % 1000, Collectors.counting()));
        times(2, guardedIf(isFixed, () -> table.put(7, table.get(7) + 1)));
        check(table.get(7) == 3002);
    }
}
