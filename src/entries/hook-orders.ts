export { permissionsIn } from "../drift/orders/permission.ts";
export { outsideAllowedBy } from "../drift/outside.ts";
