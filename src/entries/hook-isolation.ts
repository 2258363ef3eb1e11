export * from "../hook/isolation/index.ts";
