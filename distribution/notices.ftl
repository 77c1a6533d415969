<#-- Lists a module's libraries as their POMs describe them. -->
Third-party libraries

Those of tracklight-cli are the jars in lib/, unchanged. Those of a plug-in are merged into its jar in plugins/.
Those of tracklight-studio are the scripts of its pages, which are in its jar.
A jar's own licence and notice files are inside it, most often under META-INF/, and cover what it bundles in turn.
Where a library has several licences, those files say how they apply; most often, you choose one.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
  Home: ${library.url}
</#if>
<#list library.licenses as licence>
  Licence: ${(licence.name!"")?trim}<#if licence.url??>, ${licence.url?trim}</#if>
</#list>
</#list>
