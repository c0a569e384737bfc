// classpath: /usr/share/java/rhino.jar
// run: -- 2
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;

/** Rhino runs a script in its interpreter, and as classes. The argument is a number of rounds. */
public class Rhino {
    private static final int INTERPRETED = -1;
    private static final int COMPILED = 9;

    private static final String SCRIPT = """
            function primesBelow(limit) {
                var composite = [], primes = [];
                for (var n = 2; n < limit; n++) {
                    if (composite[n]) continue;
                    primes.push(n);
                    for (var multiple = n * n; multiple < limit; multiple += n)
                        composite[multiple] = true;
                }
                return primes;
            }
            function tree(depth) {
                return depth == 0 ? {size: 1} : {left: tree(depth - 1), right: tree(depth - 1)};
            }
            function size(node) {
                return node.size || size(node.left) + size(node.right);
            }
            function digitCounts(text) {
                var counts = new java.util.TreeMap();
                text.replace(/(\\d)\\1/g, pair => counts.put(pair, Number(counts.get(pair)) + 1));
                return String(counts);
            }
            var total = 0;
            for (var round = 0; round < rounds; round++) {
                var primes = primesBelow(5000 + round);
                total += size(JSON.parse(JSON.stringify(tree(8))));
                total += primes.map(Math.sqrt).sort((a, b) => b - a).reduce((a, b) => a + b);
            }
            java.lang.System.out.println(total + " " + digitCounts(primes.join()));
            primes.missing.length;
            """;

    public static void main(String[] arguments) {
        for (int level : new int[] {INTERPRETED, COMPILED}) {
            try (Context context = Context.enter()) {
                context.setLanguageVersion(Context.VERSION_ES6);
                context.setOptimizationLevel(level);
                Scriptable scope = context.initStandardObjects();
                scope.put("rounds", scope, Integer.valueOf(arguments[0]));
                context.evaluateString(scope, SCRIPT, "work.js", 1, null);
            } catch (RhinoException error) {
                System.out.println(error.getMessage() + "\n" + error.getScriptStackTrace());
            }
        }
    }
}
