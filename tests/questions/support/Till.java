import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A value takes every kind of way through this program, which ends in a NullPointerException. */
public class Till {
    static class Line {
        private int quantity;
        String label;
        BigDecimal price = new BigDecimal("2.50");

        int forever() {
            while (quantity >= 0) label = "spinning";
            return 0;
        }
    }

    static int carried;

    static int parse(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException swallowed) {
            return -1;
        }
    }

    static int doubled(int number) {
        return number * 2;
    }

    public static void main(String[] arguments) throws Exception {
        List<Line> lines = new ArrayList<>();
        Field quantity = Line.class.getDeclaredField("quantity");
        for (String text : List.of("3", "x", "7")) {
            Line line = new Line();
            quantity.setInt(line, doubled(parse(text)));
            lines.add(line);
        }
        Map<String, Integer> boxes = new HashMap<>();
        boxes.put("last", lines.get(2).quantity);
        int[] copy = Arrays.copyOf(new int[] {0, boxes.get("last")}, 5);
        Thread courier = new Thread(() -> carried = copy[1], "courier");
        courier.start();
        courier.join();
        int total = carried;
        System.out.println("total: " + total);
        System.err.println("déjà \u001b[31mvu");
        Files.writeString(Path.of("till.log"), "closed\n");
        System.out.println(lines.get(0).label.length());
    }
}
