// classpath: /usr/share/java/mockito-core.jar /usr/share/java/objenesis.jar
// classpath: /usr/share/java/byte-buddy.jar /usr/share/java/byte-buddy-agent.jar
// classpath: ${tests}/applications/support
// options: -Xshare:off -Dnet.bytebuddy.experimental=true
// skip: exact
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.List;
import java.util.StringJoiner;

/**
 * Mockito mocks final classes. For that Byte Buddy attaches its agent from a second process,
 * extends the boot class path, and retransforms each mocked class with its superclasses.
 */
public class MockitoInline {
    public static void main(String[] arguments) {
        Prices prices = spy(new Prices());
        when(prices.of("tea")).thenReturn(100);
        System.out.println(prices.total(List.of("tea", "cake")) + " " + new Prices().of("tea"));
        verify(prices).of("cake");

        StringJoiner joiner = mock(StringJoiner.class);
        when(joiner.length()).thenReturn(7);
        System.out.println(
                joiner.length() + " " + joiner.add("a") + " " + new StringJoiner("").add("b"));
    }
}

/** Debian's Mockito cannot mock a nested class. */
final class Prices {
    int of(String item) {
        return item.length();
    }

    int total(List<String> items) {
        return items.stream().mapToInt(this::of).sum();
    }
}
