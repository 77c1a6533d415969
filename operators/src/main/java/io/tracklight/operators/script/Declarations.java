package io.tracklight.operators.script;

import java.util.TreeSet;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Mends two of Rhino's silent departures from JavaScript. In a loop, its {@code const} keeps the first round's value,
 * and a {@code let} with no value keeps the last round's. So the one becomes {@code let}, and the other gets a value.
 */
final class Declarations {
    private static final String CONST = "const";
    /** As long as that, so that nothing moves. */
    private static final String LET = "let  ";

    private Declarations() {}

    static String mended(String source, Context rhino) {
        CompilerEnvirons options = new CompilerEnvirons();
        options.initFromContext(rhino);
        StringBuilder mended = new StringBuilder(source);
        TreeSet<Integer> valueless = new TreeSet<>();
        // Rhino cannot parse every const, so the declarations are found in a copy that has none.
        new Parser(options)
                .parse(source.replaceAll("\\bconst\\b", LET), "script", 1)
                .visit(node -> {
                    if (node instanceof VariableDeclaration declaration && declaration.getType() == Token.LET) {
                        int at = declaration.getAbsolutePosition();
                        if (source.startsWith(CONST, at)) {
                            mended.replace(at, at + CONST.length(), LET);
                        }
                        for (VariableInitializer variable : declaration.getVariables()) {
                            if (variable.getInitializer() == null && !(declaration.getParent() instanceof ForInLoop)) {
                                valueless.add(variable.getTarget().getAbsolutePosition()
                                        + variable.getTarget().getLength());
                            }
                        }
                    }
                    return true;
                });
        valueless.descendingSet().forEach(at -> mended.insert(at, "=void 0"));
        return mended.toString();
    }
}
