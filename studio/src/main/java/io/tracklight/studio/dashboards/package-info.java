/** Saved dashboards, and the links that show one to others. */
package io.tracklight.studio.dashboards;
