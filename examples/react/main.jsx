import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import "roofline-playground";

function App() {
  const [chips, setChips] = useState("v5e,v6e");
  const [intensity, setIntensity] = useState("");
  return (
    <main>
      <button onClick={() => setChips("h100")}>Show H100</button>
      <roofline-playground
        chips={chips}
        ops="matmul(m=448,k=8192,n=8192)"
        onInput={(event) => setIntensity(event.target.analysis.ops[0].intensity.toFixed(0))}
      />
      <output>{intensity}</output>
    </main>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
