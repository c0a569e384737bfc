import java.util.List;

/** What the examples lack: odd values, native frames, library frames, and long or deep runs. */
public class Traced {
    static final String MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\">";

    public static void main(String[] args) throws ReflectiveOperationException {
        switch (args[0]) {
            case "values" -> values(true, '\n', 0.1f, 1e-5, "名\uD83D\uDE00\uD800\0");
            case "markup" -> Traced.class.getDeclaredMethod("markup", String.class).invoke(null, MARKUP);
            case "library" -> throughLibrary();
            case "loop" -> System.out.println(loop(Integer.parseInt(args[1])));
            case "halt" -> Runtime.getRuntime().halt(loop(2));
            default -> System.out.println(overflow());
        }
    }

    static long values(boolean flag, char letter, float single, double small, String text) {
        return Long.MIN_VALUE;
    }

    static long markup(String text) {
        String[] copies = {"</script><b>"};
        return System.nanoTime();
    }

    static void throughLibrary() {
        try {
            List.of("x").forEach(Traced::parse);
        } catch (IllegalArgumentException e) {
            return;
        }
    }

    static void parse(String text) {
        Integer.parseInt(text);
    }

    static int loop(int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += i;
        }
        return sum;
    }

    static void descend() {
        descend();
    }

    static String overflow() {
        try {
            descend();
            return "returned";
        } catch (StackOverflowError e) {
            return "overflowed";
        }
    }
}
