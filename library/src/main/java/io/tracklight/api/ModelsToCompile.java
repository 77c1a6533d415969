package io.tracklight.api;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import java.util.List;

/** Carries the models' text to a worker, which reads the files that they name at the same paths. */
record ModelsToCompile(List<ModelText> models, CompileOptions options) implements PlanSource {
    @Override
    public Plan plan() {
        Compilation compilation = ModelCompiler.compile(models, options);
        return compilation
                .plan()
                .orElseThrow(() -> new IllegalStateException(
                        "the model does not compile on this worker, which needs its files at the same paths as the"
                                + " program that compiled it: " + compilation.errors()));
    }
}
