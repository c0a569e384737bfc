import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Writes Made.java, in which values take random routes through shared places, and the answers that
 * questions about its run must have. Many values are equal, so only the route tells them apart.
 */
public class Routes {
    private static final int STEPS = 60;
    private static final int ASKED = 4;
    private static final String OPENING = """
            import java.util.*;
            public class Made {
                static int shared;
                int own;
                static int pass(int value) { return value; }
                static void on(Runnable work) throws Exception { Thread t = new Thread(work); t.start(); t.join(); }
                public static void main(String[] arguments) throws Exception {
                    int base = arguments.length + 1;
                    Made[] made = {new Made(), new Made()};
                    int[] cells = new int[2];
                    List<Integer> list = new ArrayList<>(List.of(0, 0));
                    Map<Integer, Integer> map = new HashMap<>();
                    var field = Made.class.getDeclaredField("own");""";

    /** The lines are those that the value has come through, the earliest first. */
    record Value(int number, List<Integer> lines) {
        Value through(int line) {
            List<Integer> longer = new ArrayList<>(lines);
            longer.add(line);
            return new Value(number, longer);
        }
    }

    private final Random random;
    private final List<String> source = new ArrayList<>(OPENING.lines().toList());
    private final List<Value> locals = new ArrayList<>();
    private final List<String> filled = new ArrayList<>();
    private final Map<String, Value> places = new HashMap<>();
    private final List<String> calls = new ArrayList<>();
    private final List<String> writes = new ArrayList<>();

    Routes(long seed) {
        random = new Random(seed);
    }

    private int line() {
        return source.size() + 1;
    }

    private void declare(String expression, Value value) {
        locals.add(value.through(line()));
        source.add("int v" + (locals.size() - 1) + " = " + expression + ";");
    }

    private void fill(String place, String statement, Value value) {
        if (place.startsWith("made")) {
            int old = places.containsKey(place) ? places.get(place).number : 0;
            writes.add(line() + " " + old + " " + value.number);
        }
        if (places.put(place, value.through(line())) == null) filled.add(place);
        source.add(statement + ";");
    }

    private void store(String name, Value value) {
        int index = random.nextInt(2);
        String own = "made[" + index + "].own";
        String cell = "cells[" + index + "]";
        String pair = "(" + index + ", " + name + ")";
        switch (random.nextInt(7)) {
            case 0 -> fill("shared", "shared = " + name, value);
            case 1 -> fill(own, own + " = " + name, value);
            case 2 -> fill(own, "field.setInt(made[" + index + "], " + name + ")", value);
            case 3 -> fill(own, "on(() -> " + own + " = " + name + ")", value);
            case 4 -> fill(cell, cell + " = " + name, value);
            case 5 -> fill("list.get(" + index + ")", "list.set" + pair, value);
            default -> fill("map.get(" + index + ")", "map.put" + pair, value);
        }
    }

    private void step() {
        int kind = locals.isEmpty() ? 0 : random.nextInt(10);
        int recent = Math.max(0, locals.size() - 1 - random.nextInt(2));
        if (kind == 0) {
            int factor = random.nextBoolean() ? 7 : 7000;
            declare("base * " + factor, new Value(factor, List.of()));
        } else if (kind == 1) {
            calls.add(line() + " " + locals.get(recent).number);
            declare("pass(v" + recent + ")", locals.get(recent));
        } else if (kind == 2 && places.containsKey("cells[0]")) {
            fill("cells[1]", "System.arraycopy(cells, 0, cells, 1, 1)", places.get("cells[0]"));
        } else if (kind < 6 || filled.isEmpty()) {
            store("v" + recent, locals.get(recent));
        } else {
            String place = filled.get(random.nextInt(filled.size()));
            declare(place, places.get(place));
        }
    }

    private List<String> routes() {
        List<String> routes = new ArrayList<>();
        for (int local = locals.size() - ASKED; local < locals.size(); local++) {
            List<Integer> lines = new ArrayList<>(locals.get(local).lines);
            Collections.reverse(lines);
            routes.add("v" + local + " " + lines.toString().replaceAll("[\\[,\\]]", ""));
        }
        return routes;
    }

    public static void main(String[] arguments) throws IOException {
        Routes routes = new Routes(Long.parseLong(arguments[0]));
        for (int step = 0; step < STEPS; step++) routes.step();
        routes.source.add("System.out.println(\"the end\"); }}");
        Files.write(Path.of("Made.java"), routes.source);
        Files.write(Path.of("calls"), routes.calls);
        Files.write(Path.of("writes"), routes.writes);
        Files.write(Path.of("routes"), routes.routes());
    }
}
