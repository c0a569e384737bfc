/*
 * Stacks are private and the heap is shared: only main's frame refers to `local`, while `shared`
 * escapes to a second thread, which changes it under main's feet.
 *
 * jdb> stop in Escape.append
 * jdb> stop in Escape.show
 * jdb> cont
 * jdb> where
 * jdb> locals
 * jdb> print target
 * jdb> cont
 * jdb> up
 * jdb> locals
 * jdb> print local
 * jdb> print shared
 * jdb> cont
 */
public class Escape {
    public static void main(String[] args) throws InterruptedException {
        StringBuilder local = new StringBuilder("main's own");
        StringBuilder shared = new StringBuilder("made by main");
        Thread second = new Thread(() -> append(shared), "second");
        second.start();
        second.join();
        show(local, shared);
    }

    static void append(StringBuilder target) {
        target.append(", changed by second");
    }

    static void show(StringBuilder local, StringBuilder shared) {
        System.out.println(local);
        System.out.println(shared);
    }
}
