package io.tracklight.expression;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A checked expression over the fields of one schema. It is immutable and safe for any thread, and a row's value
 * depends on that row alone.
 */
public final class Expression {
    /** Hears of the rows that cannot be computed: once for each, in order. */
    @FunctionalInterface
    public interface Failures {
        /**
         * Takes one row.
         *
         * @param reason the same words for the same cause, with no values in it
         * @param detail what is particular to the row; may be empty
         */
        void fail(int row, String reason, String detail);
    }

    private final Term term;

    private Expression(Term term) {
        this.term = term;
    }

    /** Compiles an expression of whatever type it has. Mistakes are reported, and end the planning. */
    public static Expression compile(Text text, Schema schema, PlanContext context) {
        return build(text, schema, context, whole -> whole.argument(0));
    }

    /**
     * Compiles an expression whose values go into a field of the wanted type. Mistakes are reported, and end the
     * planning. A row fails where its value does not fit the type.
     */
    public static Expression compile(Text text, Schema schema, FieldType wanted, PlanContext context) {
        return build(text, schema, context, whole -> Casts.store(whole, wanted));
    }

    /** Reports the mistakes that need no fields to be seen. */
    public static void checkSyntax(Text text, PlanContext context) {
        try {
            Parser.parse(text.value(), new Reporter(text, context));
        } catch (Unplannable reported) {
            // Nothing was to be planned.
        }
    }

    private static Expression build(Text text, Schema schema, PlanContext context, Function<Call, Term> finish) {
        Reporter reporter = new Reporter(text, context);
        Syntax syntax = Parser.parse(text.value(), reporter);
        Checker checker = new Checker(schema, reporter);
        return new Expression(finish.apply(checker.around(syntax, checker.check(syntax))));
    }

    public FieldType type() {
        return term.type();
    }

    /** One value for each row. That of a row which failed means nothing. */
    public Column evaluate(Batch batch, Failures failures) {
        return evaluate(batch::column, batch.size(), failures);
    }

    /** The same for columns that are not a batch yet. Only those that the expression names are read. */
    public Column evaluate(Column[] columns, int size, Failures failures) {
        return evaluate(column -> columns[column], size, failures);
    }

    private Column evaluate(IntFunction<Column> columns, int size, Failures failures) {
        Frame frame = new Frame(columns, size);
        Column values = term.evaluate(frame).toColumn(size);
        frame.report(failures);
        return values;
    }
}
