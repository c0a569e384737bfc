// classpath: /usr/share/java/groovy-all.jar
import groovy.lang.GroovyShell;

/** Groovy compiles and runs a script that uses closures, traits and metaprogramming. */
public class Groovy {
    private static final String SCRIPT = """
            import groovy.json.*
            import groovy.transform.Canonical

            trait Priced { BigDecimal total() { price * count } }
            @Canonical class Item implements Priced { String name; BigDecimal price; int count }

            def items = (1..200).collect { new Item("item ${it % 7}", it / 8, it % 5) }
            def totals = items.groupBy { it.name }
                    .collectEntries { name, group -> [name, group*.total().sum()] }
            println new JsonSlurper().parseText(JsonOutput.toJson(totals)).sort { -it.value }

            String.metaClass.shout = { -> delegate.toUpperCase() + '!' }
            println 'déjà vu'.shout()
            def fibonacci
            fibonacci = { n ->
                n < 2 ? n as BigInteger : fibonacci(n - 1) + fibonacci(n - 2)
            }.memoize()
            println fibonacci(30)

            new groovy.xml.MarkupBuilder().shop {
                items.take(2).each { item(price: it.price, it.name) }
            }
            try {
                assert items[3].count + 1 == 99
            } catch (AssertionError error) {
                println error.message
            }
            """;

    public static void main(String[] arguments) {
        new GroovyShell().evaluate(SCRIPT, "work.groovy");
    }
}
