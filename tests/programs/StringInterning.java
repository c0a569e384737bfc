// options: -Xmn2m
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Interned strings are one object each, through collections, and die like any other. */
public class StringInterning {
    static String fresh(String text) {
        return new String(text.toCharArray());
    }

    public static void main(String[] args) {
        for (String literal : List.of(
                     "", "plain", "nul\0", "caf\u00e9", "\u4e16\u754c", "\ud83d\ude00", "\ud800")) {
            System.out.println(literal.length() + " " + literal.hashCode() + " "
                    + (fresh(literal).intern() == literal));
        }
        // The same bytes, once as Latin-1 and once as UTF-16.
        System.out.println(fresh("AA").intern() == fresh("\u4141").intern());

        List<String> kept = new ArrayList<>();
        for (int i = 0; i < 50_000; i++) {
            String interned = Integer.toString(i, 7).intern();
            if (i % 10 == 0) kept.add(interned);
        }
        // Young collections move them, and each is still found.
        for (int i = 0; i < 2000; i++) {
            kept.add(Integer.toString(new byte[10_000 + i].length).intern());
        }
        System.out.println(kept.stream().allMatch(text -> fresh(text).intern() == text));
        WeakReference<String> dropped =
                new WeakReference<>(Long.toString(Long.MAX_VALUE, 5).intern());
        System.gc();
        System.out.println(dropped.get());
        System.out.println(kept.stream().filter(text -> fresh(text).intern() == text).count());
    }
}
