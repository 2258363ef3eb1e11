export * from "../hook/isolation.ts";
