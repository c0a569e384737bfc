package bugs;

import static bugs.Bugs.check;
import static bugs.Bugs.guardedIf;
import static bugs.Bugs.start;
import static bugs.Bugs.together;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Steps that another thread sees in the wrong order, or half done. */
public final class Ordering {
    private static volatile boolean isReady;
    private static volatile String text;
    private static volatile int first;
    private static volatile int second;

    private Ordering() {}

    public static void flagBeforeData(boolean isFixed) throws Exception {
        together(() -> {
            if (isFixed) text = "data";
            isReady = true;
            text = "data";
        }, () -> check(!isReady || text != null));
    }

    public static void closedWhileUsed(boolean isFixed) throws Exception {
        text = "open";
        together(guardedIf(isFixed, () -> check(text == null || text.length() == 4)),
                guardedIf(isFixed, () -> text = null));
    }

    public static void sleepInPlaceOfJoin(boolean isFixed) throws Exception {
        Thread worker = start(() -> text = "done");
        if (isFixed) {
            worker.join();
        } else {
            Thread.sleep(100);
        }
        check(text != null);
    }

    public static void changedWhileIterated(boolean isFixed) throws Exception {
        List<Integer> list = isFixed ? new CopyOnWriteArrayList<>() : new ArrayList<>();
        list.addAll(List.of(1, 2, 3));
        together(() -> {
            for (int item : list) first += item;
        }, () -> list.add(4));
    }

    /** The reader must come between the two writes of whichever writer is first. */
    public static void oneReaderAmongManyWriters(boolean isFixed) throws Exception {
        Bugs.Work[] works = new Bugs.Work[50];
        Arrays.fill(works, guardedIf(isFixed, () -> {
            first = 1;
            second = 1;
        }));
        works[works.length - 1] = guardedIf(isFixed, () -> check(first == 0 || second == 1));
        together(works);
    }

    /** The threads must take turns five times. */
    public static void fiveSwitches(boolean isFixed) throws Exception {
        together(guardedIf(isFixed, () -> {
            first = 1;
            if (second == 1) first = 2;
            if (second == 2) first = 3;
        }), guardedIf(isFixed, () -> {
            if (first == 1) second = 1;
            if (first == 2) second = 2;
            check(first != 3);
        }));
    }
}
