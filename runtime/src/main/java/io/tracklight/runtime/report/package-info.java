/** What a worker tells a studio of its run. */
package io.tracklight.runtime.report;
